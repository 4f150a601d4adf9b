#include "core/pose/legs.h"

#include <cstddef>

#include "core/pose/ik/limb.h"
#include "core/pose/kneeless_leg.h"
#include "core/pose/stages.h"
#include "core/pose/stretchy_leg.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// Shares of a leg's length. A straight leg has no bend plane, and its knee snaps on the way there.
constexpr float kPlantedReach = 0.999f;
constexpr float kPlantedEase = 0.005f;
constexpr float kPullingSlack = 0.003f;
constexpr float kFreeSlack = 0.012f;
constexpr float kFreeEase = 0.05f;
constexpr float kTipSink = 0.008f;
constexpr float kMaxRescue = 0.3f;
constexpr float kMaxVault = 0.08f;  // More would undo a crouch, and the give of a landing.
constexpr float kVaultEase = 0.01f;

Vec3 MeanHip(const Posing& posing) {
  const std::vector<LegRig>& legs = posing.pose_rig->legs;
  if (legs.empty()) return posing.model[0].position;
  Vec3 sum = {0, 0, 0};
  for (const LegRig& leg : legs) sum = sum + HipOf(leg, posing);
  return sum * (1 / static_cast<float>(legs.size()));
}

void MoveTrunk(const Vec3& by, Posing& posing) {
  posing.local[0].position = posing.local[0].position + by;
  posing.Place(0, posing.pose_rig->trunk_end);
}

// A foot in the air gives way before its leg is straight, or folded flat.
Vec3 WithinReach(const Vec3& target, const Limb& limb, Float freedom, Float slack) {
  const float length = limb.length;
  const Float distance = Length(target);
  const Float reach = (1 - Max(kFreeSlack * freedom, slack)) * length;
  const Float ease = (1e-6f + Max(kFreeEase * freedom, slack)) * length;
  const Float cramp = SmoothPositive(limb.shortest - distance, 2 * kFreeEase * length) * freedom;
  return target * ((distance - SmoothPositive(distance - reach, ease) + cramp) / distance);
}

// How far the hip is too high for the leg to reach `ankle`.
Float Overreach(const LegRig& leg, const Vec3& ankle, const Posing& posing) {
  const Vec3 span = HipOf(leg, posing) - ankle;
  const float reach = kPlantedReach * leg.limb.length;
  const Float out = Min(span.x * span.x + span.z * span.z, 1.1f * leg.widest * leg.widest);
  return span.y - Sqrt(Max(reach * reach - out, 0));
}

// A body on legs without knees rises until one of them is at its full length, as a compass would.
Float VaultHeight(const Posing& posing) {
  const std::vector<LegRig>& legs = posing.pose_rig->legs;
  Float rise = kMaxVault * legs.front().limb.length;
  for (size_t i = 0; i < legs.size(); ++i) {
    if (!legs[i].kneeless) return 0;
    const Float spare = -Overreach(legs[i], RockedAnkle(legs[i], posing.aims[i], posing), posing);
    rise = rise - SmoothPositive(rise - spare, kVaultEase * legs[i].limb.length);
  }
  return Max(rise, 0) * (1 - posing.BaseOf(0));
}

Quat PoseOneBone(const LegRig& leg, const LegAim& aim, Posing& posing) {
  const Vec3 target = aim.ankle - HipOf(leg, posing);
  const Quat turn = leg.stretchy ? SpanTo(leg, target, aim.facing, posing).turn
                                 : SwingTo(leg, target, aim, posing);
  if (leg.foot != kNoBone) posing.local[leg.foot].rotation = Inverse(turn) * aim.foot;
  if (leg.toe != kNoBone) posing.local[leg.toe].rotation = Inverse(aim.foot) * aim.toe;
  return turn;
}

// The end of a leg that has a knee and a blunt tip rises as that tip leans.
void RockOnTip(const LegRig& leg, LegAim& aim, Posing& posing) {
  const int last = leg.segments[leg.limb.segment_count - 1];
  PoseLeg(leg, aim, 0, posing);
  posing.Place(leg.segments[0], last + 1);
  const Vec3 up = aim.foot * UnitY();
  const Vec3 down = Inverse(posing.model[last].rotation) * up * -1;
  Float depth = 0;
  for (const Float3& corner : leg.tip_corners) depth = Max(depth, Dot(Splat(corner), down));
  const float allowed = kTipSink * leg.limb.length;
  aim.ankle =
      aim.ankle + up * (SmoothPositive(depth - allowed, allowed) * (1 - posing.BaseOf(last)));
}

void ShareTwists(const LegRig& leg, Posing& posing) {
  for (const LegRig::Twist& twist : leg.twists) {
    const bool last = twist.segment + 1 == leg.limb.segment_count;
    const int next = last ? leg.foot : leg.segments[twist.segment + 1];
    if (next == kNoBone) continue;
    const Vec3 axis = Normalized(Splat(leg.limb.segments[twist.segment].bone));
    posing.local[twist.bone].rotation =
        Mix(PartOf(TwistOf(posing.local[next].rotation, axis), twist.share),
            posing.local[twist.bone].rotation, posing.BaseOf(twist.bone));
    posing.Place(twist.bone, twist.bone + 1);
  }
}

}  // namespace

Quat PoseLeg(const LegRig& leg, const LegAim& aim, Float slack, Posing& posing) {
  if (leg.limb.segment_count == 1) return PoseOneBone(leg, aim, posing);
  const Vec3 target = WithinReach(aim.ankle - HipOf(leg, posing), leg.limb, aim.freedom, slack);
  const LimbSolution solution = SolveLimb(leg.limb, target, aim.facing, aim.freedom);
  Quat above = posing.model[leg.carrier].rotation;
  const auto turn_next = [&](int bone, const Quat& turn) {
    posing.local[bone].rotation = Inverse(above) * turn;
    above = turn;
  };
  for (int i = 0; i < leg.limb.segment_count; ++i) turn_next(leg.segments[i], solution.turns[i]);
  if (leg.foot != kNoBone) turn_next(leg.foot, aim.foot);
  if (leg.toe != kNoBone) turn_next(leg.toe, aim.toe);
  return solution.swing;
}

void PlaceHips(Posing& posing) {
  const Goals& goals = posing.block->goals;
  MoveTrunk(posing.Read(goals.hips) - MeanHip(posing), posing);
  for (size_t i = 0; i < posing.pose_rig->legs.size(); ++i) {
    const LegGoals& leg = goals.legs[i];
    Store(HipOf(posing.pose_rig->legs[i], posing) - posing.Read(leg.hip),
          posing.block->feedback.hip_shifts[i], posing.first);
    const Float freedom = posing.Read(leg.freedom);
    const Float bears = (1 - freedom) * (1 - freedom) * (1 - posing.Read(leg.taken));
    posing.aims[i] = {posing.Read(leg.ankle),
                      posing.Read(leg.foot),
                      posing.Read(leg.toe),
                      posing.Read(leg.facing),
                      freedom,
                      bears};
  }
}

void DropToReach(Posing& posing) {
  const std::vector<LegRig>& legs = posing.pose_rig->legs;
  Float drop = 0;
  bool any_kneeless = false;
  for (size_t i = 0; i < legs.size(); ++i) {
    const LegRig& leg = legs[i];
    if (leg.stretchy) continue;
    any_kneeless |= leg.kneeless;
    const LegAim& aim = posing.aims[i];
    const float length = leg.limb.length;
    const Vec3 ankle = leg.kneeless ? RockedAnkle(leg, aim, posing) : aim.ankle;
    const Float excess = SmoothPositive(Overreach(leg, ankle, posing), kPlantedEase * length);
    drop = Max(drop, Min(excess, kMaxRescue * length) * aim.bears);
  }
  const Float held = posing.TargetOf(posing.pose_rig->handles.fk[0]).position_weight;
  if (Any(0 < drop)) MoveTrunk({0, drop * (held - 1), 0}, posing);
  if (!any_kneeless) return;
  MoveTrunk({0, VaultHeight(posing) * (1 - held), 0}, posing);
  for (size_t i = 0; i < legs.size(); ++i) {
    if (legs[i].kneeless) posing.aims[i].ankle = RockedAnkle(legs[i], posing.aims[i], posing);
  }
}

void PlantFeet(Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  const Goals& goals = posing.block->goals;
  for (size_t i = 0; i < pose_rig.legs.size(); ++i) {
    if (!pose_rig.legs[i].tip_corners.empty()) RockOnTip(pose_rig.legs[i], posing.aims[i], posing);
    PoseLeg(pose_rig.legs[i], posing.aims[i], kPullingSlack * posing.Read(goals.legs[i].pulls),
            posing);
  }
  if (pose_rig.floor != kNoBone) {
    posing.local[pose_rig.floor].position.y =
        pose_rig.offsets[pose_rig.floor].y + posing.Read(goals.floor);
  }
  posing.Place(pose_rig.trunk_end, pose_rig.legs_end);
}

void FinishLegs(Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  Float missed_by = 0;
  for (size_t i = 0; i < pose_rig.legs.size(); ++i) {
    if (pose_rig.legs[i].stretchy) FinishStretchyLeg(pose_rig.legs[i], posing);
    ShareTwists(pose_rig.legs[i], posing);
    const Float miss = Length(EndOf(pose_rig.legs[i], posing) - posing.aims[i].ankle);
    missed_by = Max(missed_by, Select(posing.aims[i].bears < 1, Float(0), miss));
  }
  Store(missed_by, posing.block->feedback.missed_by, posing.first);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
