#include "core/pose/ik/aim.h"
#include "core/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

void BendChain(const std::vector<BendLink>& chain, const Vec3& base, const Vec3& tip,
               Posing& posing) {
  const bool bent_at_ease = !posing.pose_rig->easy_turns.empty();
  for (const BendLink& link : chain) {
    const Vec3 share = (base + (tip - base) * link.along) * link.share;
    const Quat bend =
        Turn({share.x, share.y * link.sideways.y, share.z + share.y * link.sideways.z});
    Quat& turn = posing.local[link.bone].rotation;
    turn = bent_at_ease ? bend * turn : bend;
  }
}

void SwingArm(const ArmRig& arm, Posing& posing) {
  const Goals& goals = posing.block->goals;
  const Float flex = posing.Read(goals.elbow_flex_rad) * arm.flex;
  const Float back = posing.Read(goals.arm_swing_rad) * arm.swing -
                     posing.Read(goals.arm_raise_rad) * std::abs(arm.swing);
  Quat& shoulder = posing.local[arm.shoulder].rotation;
  shoulder =
      Turn({back + flex * 0.2f, 0, posing.Read(goals.arm_spread_rad) * arm.swing}) * shoulder;
  // An elbow closes as its arm comes forward, and never opens past straight.
  const Float closed = SmoothPositive(flex - back * 0.6f, 0.15f);
  Quat& elbow = posing.local[arm.elbow].rotation;
  elbow = Turn(Splat(arm.elbow_axis) * closed) * elbow;

  const Float fist = posing.Read(goals.fist);
  if (!Any(fist > 0)) return;
  for (const ArmRig::Finger& finger : arm.fingers) {
    const Quat open = Splat(finger.curl);
    const Quat shut = Splat(finger.fist);
    const Quat between = {Mix(open.v, shut.v, fist), open.w + (shut.w - open.w) * fist};
    posing.local[finger.bone].rotation = Select(fist > 0, Normalized(between), open);
  }
}

void SlideShoulderBlades(Posing& posing) {
  constexpr float kMostRad = 0.4f;
  for (size_t i = 0; i < posing.pose_rig->legs.size(); ++i) {
    const LegRig& leg = posing.pose_rig->legs[i];
    if (!leg.has_blade) continue;
    const Float ahead = posing.Read(posing.block->goals.legs[i].ankle.z) - leg.rest_ankle_z;
    const Vec3 turn = Splat(leg.blade_turn) * ahead;
    posing.local[leg.carrier].rotation =
        Turn(turn * (1 / Sqrt(1 + Dot(turn, turn) * (1 / (kMostRad * kMostRad)))));
  }
}

}  // namespace

void StandAtEase(Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  for (int bone = 0; bone < pose_rig.size(); ++bone) {
    posing.local[bone] = {NoTurn(), Splat(pose_rig.offsets[bone])};
  }
  for (const EasyTurn& easy : pose_rig.easy_turns)
    posing.local[easy.bone].rotation = Splat(easy.turn);
  for (const ArmRig& arm : pose_rig.arms) {
    posing.local[arm.shoulder].rotation = Splat(arm.shoulder_hang);
    posing.local[arm.elbow].rotation = Splat(arm.elbow_hang);
    for (const ArmRig::Finger& finger : arm.fingers) {
      posing.local[finger.bone].rotation = Splat(finger.curl);
    }
  }
}

void BendTrunk(Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  const Goals& goals = posing.block->goals;
  StandAtEase(posing);
  posing.local[0].rotation = posing.Read(goals.body);
  const Vec3 spine = posing.Read(goals.spine_bend);
  const Vec3 neck = posing.Read(goals.neck_bend);
  BendChain(pose_rig.spine, spine, spine, posing);
  BendChain(pose_rig.neck, neck, neck, posing);
  BendChain(pose_rig.tails, posing.Read(goals.tail_base_bend), posing.Read(goals.tail_tip_bend),
            posing);
  for (const ArmRig& arm : pose_rig.arms) SwingArm(arm, posing);
  SlideShoulderBlades(posing);
  posing.Place(0, pose_rig.trunk_end);
}

void AimHead(Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  if (pose_rig.gaze.empty()) return;
  const AimChain chain = {
      .links = pose_rig.gaze, .forward_local = {0, 0, 1}, .up_local = {0, 1, 0}};
  Quat* const unaimed = FOOTFALL_ON_STACK(Quat, pose_rig.gaze.size());
  for (size_t i = 0; i < pose_rig.gaze.size(); ++i)
    unaimed[i] = posing.local[pose_rig.gaze[i].joint].rotation;
  SolveAimChain(chain, posing.Read(posing.block->goals.gaze_target), posing.model, posing.local);
  const Goals& goals = posing.block->goals;
  Float held = posing.Read(goals.gaze_hold) * posing.BaseOf(pose_rig.gaze.front().joint);
  if (const Row* off = goals.gaze_off.get()) held = Max(held, posing.Read(*off));
  for (size_t i = 0; i < pose_rig.gaze.size() && Any(0 < held); ++i) {
    Quat& turn = posing.local[pose_rig.gaze[i].joint].rotation;
    turn = Mix(turn, unaimed[i], held);
  }
  posing.Place(pose_rig.gaze.back().joint, pose_rig.trunk_end);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
