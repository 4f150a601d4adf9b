#include "core/layers/bone_pose.h"

#include <array>

#include "core/math/plain.h"
#include "core/world/outputs.h"

namespace footfall {
namespace {

// Whatever a joint's axes, its bone's frame is the root's at rest, so all that is left is motion.
RootTravel TravelOf(const BoneFrame& model, const Float3& rest_position) {
  const Quat& turn = model.turn;
  const float yaw_rad = WrapAngle(2 * Atan2(turn.y(), turn.w()));
  return {Horizontal(model.offset - Yaw(yaw_rad) * ToEigen(rest_position)), yaw_rad};
}

}  // namespace

RootTravel ReadJoints(const Anatomy& anatomy, std::span<const float> joints,
                      std::span<BoneFrame> bones, PoseSpace space) {
  const PoseRig& pose_rig = anatomy.pose_rig;
  const JointMap& map = anatomy.joints;
  std::array<BoneFrame, kMaxJoints> model;
  int above_body = kNoBone;
  for (const JointMap::Entry& entry : map.entries) {
    const float* const at = &joints[entry.joint * kFloatsPerJoint];
    const Quat turn = Quat(at[3], at[0], at[1], at[2]).normalized();
    const Vec3 offset(at[4], at[5], at[6]);
    const BoneFrame local =
        entry.parent_bone == kNoBone && space == PoseSpace::kRoot
            ? BoneFrame{turn * entry.after, offset}
            : BoneFrame{entry.before * turn * entry.after, entry.to_offset * offset};
    model[entry.bone] = entry.parent_bone == kNoBone ? local : model[entry.parent_bone] * local;
    if (entry.bone == 0) above_body = entry.parent_bone;
  }

  RootTravel travel;
  if (above_body != kNoBone && space == PoseSpace::kSkeleton) {
    travel = TravelOf(model[above_body], pose_rig.rest_positions[above_body]);
  }
  const BoneFrame root = {Yaw(travel.yaw_rad), travel.shift};
  for (int bone = 0; bone < pose_rig.size(); ++bone) {
    const BoneFrame& carrier =
        pose_rig.carriers[bone] == kNoBone ? root : model[pose_rig.carriers[bone]];
    bones[bone] = {.offset = ToEigen(pose_rig.offsets[bone])};
    if (map.between[bone]) {
      model[bone] = carrier * bones[bone];
      continue;
    }
    const BoneFrame local = Inverse(carrier) * model[bone];
    bones[bone].turn = local.turn.normalized();
    if (pose_rig.outputs[bone].translates) bones[bone].offset = local.offset;
  }
  return travel;
}

}  // namespace footfall
