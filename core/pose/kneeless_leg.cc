#include "core/pose/kneeless_leg.h"

#include "core/pose/legs.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

constexpr float kRockingRad = 0.015f;  // The lean by which its weight has moved out to an edge.
constexpr int kRockingPasses = 4;

// Without a foot, the bone itself must keep the heading in which it landed.
Quat SwingTowards(const LegRig& leg, const Vec3& target, const LegAim& aim) {
  const Quat facing = leg.foot == kNoBone ? aim.foot : aim.facing;
  const Vec3 bone = facing * Splat(leg.limb.segments[0].bone);
  return ShortestArc(Normalized(bone), DirectionOf(target, bone)) * facing;
}

}  // namespace

Quat SwingTo(const LegRig& leg, const Vec3& target, const LegAim& aim, Posing& posing) {
  const Quat turn = SwingTowards(leg, target, aim);
  const Quat into_carrier = Inverse(posing.model[leg.carrier].rotation);
  posing.local[leg.segments[0]] = {
      into_carrier * turn,
      Splat(leg.hip) + into_carrier * Retraction(target, LastBoneOf(leg, posing))};
  return turn;
}

// Leaning moves the end, which changes the lean a little, so it is found again.
Vec3 RockedAnkle(const LegRig& leg, const LegAim& aim, const Posing& posing) {
  if (leg.foot != kNoBone) return aim.ankle;
  const Vec3 hip = HipOf(leg, posing);
  const Vec3 stump = Splat(leg.stump) * (1 - posing.BaseOf(leg.segments[0]));
  Vec3 ankle = aim.ankle;
  for (int pass = 0; pass < kRockingPasses; ++pass) {
    const Quat turn = SwingTowards(leg, ankle - hip, aim);
    const Vec3 down = Inverse(turn) * (aim.foot * Vec3{0, -1 / kRockingRad, 0});
    const Vec3 edge = {stump.x * Clamp(down.x, -1, 1), 0, stump.z * Clamp(down.z, -1, 1)};
    ankle = aim.ankle + aim.foot * edge - turn * edge;
  }
  return ankle;
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
