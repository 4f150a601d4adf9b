#pragma once

#include "core/rig/body_metrics.h"
#include "core/rig/build/rest.h"
#include "core/rig/pose_rig.h"

namespace footfall {

// Finds the points of tails and folded wings that must keep out of the ground, as they are carried
// at ease.
void FindTrailingPoints(const Rest& rest, PoseRig& pose_rig, BodyMetrics& body);

}  // namespace footfall
