// How the trunk goes along with the head.
#pragma once

#include "core/math/types.h"
#include "core/rig/body_metrics.h"

namespace footfall {

// In the root's frame. A long body's effectors take the shifts, and a short body takes the bends.
struct TrunkLean {
  Vec3 shoulder_shift_m = Vec3::Zero();
  Vec3 head_shift_m = Vec3::Zero();
  Vec3 spine_rad = Vec3::Zero();
  Vec3 neck_rad = Vec3::Zero();
};

// `lean_m` is the head's shift towards its target, and `climb` the rise of the ground under the
// body for each unit of its length.
TrunkLean LeanTrunk(const Vec3& lean_m, float shoulder_share, float climb, const BodyMetrics& body);

}  // namespace footfall
