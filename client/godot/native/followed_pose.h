// The pose of a skeleton whose creature is simulated elsewhere, and comes from a follower.
#pragma once

#include <string>
#include <vector>

#include "client/godot/native/rig.h"

namespace footfall::godot {

class FollowedPose {
 public:
  // With a rig, it takes only that rig's poses. With null, it binds a server's rig to the skeleton.
  FollowedPose(const Variant& rig, Object skeleton, const Affine& skeleton_to_root);
  FollowedPose(const FollowedPose&) = delete;
  FollowedPose& operator=(const FollowedPose&) = delete;
  ~FollowedPose() { footfall_binding_destroy(binding_); }

  // Gives whether the pose fits. `sent_rig` is the pose's, if a server has sent that.
  bool Take(FootfallWorld follower, const FootfallPose& pose, FootfallRig sent_rig);
  void Clear() { bones_.clear(); }
  void WriteBones() const;

  bool is_posed() const { return !bones_.empty(); }
  const Affine& skeleton_to_root() const { return skeleton_to_root_; }

 private:
  void Bind(FootfallRig sent_rig);

  Variant rig_reference_;
  const Rig* rig_;
  Object skeleton_;
  Affine skeleton_to_root_;

  FootfallRig bound_rig_ = nullptr;  // It stays if binding has failed, which is said once.
  FootfallBinding binding_ = nullptr;
  int bound_bone_count_ = 0;
  std::vector<int> bound_top_bones_;

  std::vector<FootfallTransform> joints_;
  std::vector<FootfallTransform> bones_;  // Top bones are relative to the skeleton.
};

}  // namespace footfall::godot
