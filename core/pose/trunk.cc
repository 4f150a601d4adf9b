#include "core/pose/ik/aim.h"
#include "core/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

void BendChain(const std::vector<BendLink>& chain, const Vec3& base, const Vec3& tip,
               Posing& posing) {
  for (const BendLink& link : chain) {
    posing.local[link.bone].rotation = Turn((base + (tip - base) * link.along) * link.share);
  }
}

void SwingArms(Posing& posing) {
  const Float swing = Load(posing.block->goals.arm_swing_rad, posing.first);
  const Float flex = Load(posing.block->goals.elbow_flex_rad, posing.first);
  for (const ArmRig& arm : posing.pose_rig->arms) {
    const Float back = swing * arm.swing;
    posing.local[arm.shoulder].rotation =
        Turn(UnitX() * (back + flex * (0.15f * arm.flex))) * Splat(arm.shoulder_hang);
    // An elbow closes as its arm comes forward, and never opens past straight.
    const Float closed = SmoothPositive(flex * arm.flex - back * 0.35f, 0.15f);
    posing.local[arm.elbow].rotation = Turn(Splat(arm.elbow_axis) * closed) * Splat(arm.elbow_hang);
    for (const ArmRig::Finger& finger : arm.fingers) {
      posing.local[finger.bone].rotation = Splat(finger.curl);
    }
  }
}

}  // namespace

void BendTrunk(Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  const Goals& goals = posing.block->goals;
  for (int bone = 0; bone < pose_rig.size(); ++bone) {
    posing.local[bone] = {NoTurn(), Splat(pose_rig.offsets[bone])};
  }
  posing.local[0].rotation = Load(goals.body, posing.first);
  const Vec3 spine = Load(goals.spine_bend, posing.first);
  const Vec3 neck = Load(goals.neck_bend, posing.first);
  BendChain(pose_rig.spine, spine, spine, posing);
  BendChain(pose_rig.neck, neck, neck, posing);
  BendChain(pose_rig.tails, Load(goals.tail_base_bend, posing.first),
            Load(goals.tail_tip_bend, posing.first), posing);
  SwingArms(posing);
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
  const Float held =
      posing.Read(posing.block->goals.gaze_hold) * posing.BaseOf(pose_rig.gaze.front().joint);
  for (size_t i = 0; i < pose_rig.gaze.size() && Any(0 < held); ++i) {
    Quat& turn = posing.local[pose_rig.gaze[i].joint].rotation;
    turn = Mix(turn, unaimed[i], held);
  }
  posing.Place(pose_rig.gaze.back().joint, pose_rig.trunk_end);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
