// Where a foot is, in the root's frame.
#pragma once

#include "core/math/types.h"

namespace footfall {

// A foot as if flat on a plane, which is the ground or hangs in the air, and its roll from there.
template <typename Real>
struct BasicPlacement {
  BasicVec3<Real> point_m;  // Under the sole's middle.
  BasicVec3<Real> normal;   // Of about unit length.
  Real yaw_rad;
  Real roll_rad;
  Real freedom;  // 0 on the ground, and 1 well clear of it.
};
using Placement = BasicPlacement<float>;

// A foot that has rolled over its heel, its ball or the tip of its toe.
struct FootPose {
  Vec3 ankle_m;
  Quat foot;
  Quat toe;
};

}  // namespace footfall
