// Takes a pose out into the world.
#pragma once

#include <vector>

#include "core/history/hit.h"
#include "core/history/pose.h"
#include "core/math/convention.h"

namespace footfall {

// `WorldRoot` in any convention.
Root WorldRoot(const Root& root, const Platform& platform, Convention convention);

// The pose's root is in the world. These give one for each joint, and one for each hitbox.
std::vector<JointToWorld> PlaceJoints(const Pose& pose, Convention convention);
std::vector<Capsule> PlaceCapsules(const Pose& pose, Convention convention);

}  // namespace footfall
