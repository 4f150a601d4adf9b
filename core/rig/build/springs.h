#pragma once

#include <vector>

#include "core/rig/body_metrics.h"
#include "core/rig/build/rest.h"
#include "core/rig/pose_rig.h"

namespace footfall {

// The springs of the pose rig's ears and tails. `spec` is filled in.
std::vector<SpringLink> MeasureSprings(const Rest& rest, const PoseRig& pose_rig,
                                       const BodyMetrics& body, const RigSpec& spec);

}  // namespace footfall
