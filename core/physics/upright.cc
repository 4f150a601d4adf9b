#include "core/physics/upright.h"

#include <algorithm>
#include <cmath>

#include "core/math/easing.h"
#include "core/math/rotation.h"

namespace footfall {
namespace {

constexpr float kUprightBeats = 0.8f;  // The drive's half-life.
constexpr float kTrippedSlowness = 1.5f;
constexpr float kTipPerJolt = 2.2f;  // A stiff pole on a pivot would have 1.5.

// A sprawled body has little room to roll in, and a long one little to pitch in.
Vec3 FarthestTip(const ScaledBody& body) {
  const float roll = Radians(Mix(50.0f, 20.0f, body.unscaled->extent));
  return {std::min(roll, Atan2(0.7f * body.froude_height_m, body.hull.reach_m())), 0, roll};
}

}  // namespace

Vec3 TipOfJolt(const Vec3& jolt_mps, const ScaledBody& body) {
  const float pitches = 1 / (1 + Square(body.wheelbase_m / body.froude_height_m));
  return Vec3(pitches * jolt_mps.z(), 0, -jolt_mps.x()) *
         (kTipPerJolt * (1 - 0.5f * body.unscaled->extent) / body.froude_height_m);
}

bool RightTrunk(Spring<Vec3>& tip_rad, bool tripped, const Substep& substep) {
  if (tip_rad.value.isZero(0) && tip_rad.velocity.isZero(0)) return false;
  const ScaledBody& body = substep.body;
  const float beats = kUprightBeats * (tripped ? kTrippedSlowness : 1);
  tip_rad.Follow(Vec3::Zero(), substep.Ease(beats / body.hull.upright_stiffness));

  const Vec3 farthest = FarthestTip(body);
  const float share = std::sqrt(Square(tip_rad.value.x() / farthest.x()) +
                                Square(tip_rad.value.z() / farthest.z()));
  if (share <= 1) return false;
  tip_rad = {tip_rad.value / share};
  return true;
}

}  // namespace footfall
