#pragma once

#include "core/rig/build/rest.h"
#include "core/rig/joint_map.h"
#include "core/rig/pose_rig.h"

namespace footfall {

JointMap MapJoints(const Rest& rest, const PoseRig& pose_rig);

}  // namespace footfall
