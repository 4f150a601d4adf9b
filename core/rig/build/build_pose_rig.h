#pragma once

#include <vector>

#include "core/rig/body_metrics.h"
#include "core/rig/build/leg.h"
#include "core/rig/pose_rig.h"
#include "core/rig/rig.h"

namespace footfall {

PoseRig BuildPoseRig(const Rest& rest, const Parts& parts, const std::vector<MeasuredLeg>& legs,
                     const BodyMetrics& body);

float SpineLever(const PoseRig& pose_rig, const BodyMetrics& body);

// Gives each stretchy leg its row, and returns the joints that scale, in the order of their rows.
std::vector<int> AssignScales(PoseRig& pose_rig);

// For each joint.
std::vector<JointMotion> MotionOf(const PoseRig& pose_rig);

}  // namespace footfall
