#include "client/godot/native/followed_pose.h"

#include "client/godot/native/bones.h"

namespace footfall::godot {

FollowedPose::FollowedPose(const Variant& rig, Object skeleton, const Affine& skeleton_to_root)
    : rig_reference_(rig),
      rig_(NativeOf<Rig>(rig)),
      skeleton_(skeleton),
      skeleton_to_root_(skeleton_to_root) {}

void FollowedPose::Bind(FootfallRig sent_rig) {
  bound_rig_ = sent_rig;
  footfall_binding_destroy(std::exchange(binding_, nullptr));
  const Bones bones(skeleton_);
  bound_bone_count_ = static_cast<int>(bones.joints.size());
  bound_top_bones_ = bones.top;
  if (footfall_binding_create(sent_rig, bones.joints.data(), bound_bone_count_, &binding_) !=
      FOOTFALL_OK) {
    PrintError(std::string("a scene's skeleton is not that of the server's model: ") +
               footfall_last_error());
  }
}

bool FollowedPose::Take(FootfallWorld follower, const FootfallPose& pose, FootfallRig sent_rig) {
  if (!rig_ && sent_rig != bound_rig_) Bind(sent_rig);
  if (rig_ ? rig_->library_id() != pose.rig_id : !binding_) return false;
  joints_.resize(pose.joint_count);
  footfall_world_copy_pose(follower, pose.creature, joints_.data(), pose.joint_count);
  const Affine root_to_skeleton = skeleton_to_root_.inverse();
  if (rig_) {
    bones_.assign(joints_.begin(), joints_.end() - 1);
    MoveTopBones(root_to_skeleton * FromC(joints_.back()), rig_->top_bones(), bones_);
  } else {
    bones_.resize(bound_bone_count_);
    footfall_binding_apply(binding_, joints_.data(), pose.joint_count, bones_.data(),
                           bound_bone_count_);
    MoveTopBones(root_to_skeleton, bound_top_bones_, bones_);
  }
  return true;
}

void FollowedPose::WriteBones() const { SetBonePoses(skeleton_, bones_); }

}  // namespace footfall::godot
