// A leg of one rigid bone. It swings from its hip, and where a knee would bend to clear the ground
// or to stand on a step, it slides up through the hip into the body.
#pragma once

#include "core/pose/posing.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// Points the bone at `target`, which is from the hip, and returns its turn in the root's frame.
Quat SwingTo(const LegRig& leg, const Vec3& target, const LegAim& aim, Posing& posing);

// Where the end of a leg without a foot must be, for it to lean on the edge of that end as a box
// does, and not sink. For any other it is the aim's ankle.
Vec3 RockedAnkle(const LegRig& leg, const LegAim& aim, const Posing& posing);

// The direction of `target`, or of `bone` if that has none. Both are from the hip.
inline Vec3 DirectionOf(const Vec3& target, const Vec3& bone) {
  return Normalized(target + bone * 1e-6f);
}

// How far `bone` slides up for its end to be at `target`.
inline Vec3 Retraction(const Vec3& target, const Vec3& bone) {
  const Float length = Length(bone);
  return DirectionOf(target, bone) * Clamp(Length(target) - length, -kMostRetraction * length, 0);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
