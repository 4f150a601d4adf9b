#pragma once

#include "core/rig/body_metrics.h"
#include "core/rig/pose_rig.h"
#include "core/rig/posture_shapes.h"

namespace footfall {

// From the body's own proportions. The pose rig has its contact rig.
PostureShapes BuildPostureShapes(const PoseRig& pose_rig, const BodyMetrics& body);

}  // namespace footfall
