#pragma once

#include "core/rig/backbone.h"
#include "core/rig/body_metrics.h"
#include "core/rig/pose_rig.h"

namespace footfall {

// A body is long if it is low and has no legs, or if many pairs hang from a spine that bends.
Backbone FindBackbone(const PoseRig& pose_rig, const BodyMetrics& body);

}  // namespace footfall
