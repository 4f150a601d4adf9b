// The drive that rights a trunk which a shove has tipped. `TrunkPosture::tip_rad` shows it.
#pragma once

#include "core/locomotion/substep.h"
#include "core/locomotion/trunk/posture.h"

namespace footfall {

inline constexpr float kBuckling = 0.5f;  // The knees give at this share of a jolt's speed.

// How fast a sudden change of velocity tips a body whose feet stay behind. In the root's frame.
Vec3 TipOfJolt(const Vec3& jolt_mps, const ScaledBody& body);

// Returns whether the trunk has tipped as far as it can.
bool RightTrunk(Spring<Vec3>& tip_rad, bool tripped, const Substep& substep);

}  // namespace footfall
