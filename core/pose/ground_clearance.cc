// Tails and folded wings ride over the ground behind the body, from their bases out.
#include "core/pose/ik/raise.h"
#include "core/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

void ClearGround(Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  const GroundBehindRows& ground = posing.block->goals.ground_behind;
  for (const TrailingPoint& point : pose_rig.trailing) {
    const Frame& bone = posing.model[point.bone];
    const Vec3 arm = bone.rotation * Splat(point.offset);
    const Vec3 end = bone.position + arm;
    const Float floor =
        posing.Read(ground.height) + posing.Read(ground.slope) * Max(pose_rig.hind_z - end.z, 0);
    const Float depth = SmoothPositive(floor + point.radius - end.y, pose_rig.clearance_ease);
    if (HWY_LIKELY(!Any(depth > 0))) continue;
    const Float rise = depth * (1 - Max(posing.HoldOn(point.bone), posing.BaseOf(point.bone)));
    posing.TurnBy(point.bone, Select(rise > 0, Raising(arm, rise, UnitY(), {0, 0, -1}), NoTurn()));
    posing.Place(point.bone, pose_rig.trunk_end);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
