#include "core/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// The nearest direction within a cone about +Z.
Vec3 WithinEyeCone(const Vec3& direction, const EyeCone& cone) {
  const Vec3 edge = Normalized(Vec3{direction.x, direction.y, 0}) * cone.sin + UnitZ() * cone.cos;
  return Select(direction.z < cone.cos, edge, direction);
}

}  // namespace

void AimEyes(Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  if (pose_rig.gaze.empty() || !Any(0 < posing.SecondaryMotion())) return;
  const Vec3 target = posing.Read(posing.block->goals.eye_target);
  for (const int eye : pose_rig.eyes) {
    const Vec3 towards = Inverse(posing.CarrierTurn(eye)) * (target - posing.model[eye].position);
    const Quat aimed = ShortestArc(UnitZ(), WithinEyeCone(Normalized(towards), pose_rig.eye_cone));
    Quat& turn = posing.local[eye].rotation;
    const Float kept = posing.BaseOf(eye) * posing.Read(posing.block->goals.gaze_hold);
    turn = Mix(turn, aimed, (1 - posing.HoldOn(eye)) * (1 - kept) * posing.SecondaryMotion());
    posing.Place(eye, eye + 1);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
