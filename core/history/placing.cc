#include "core/history/placing.h"

#include <bitset>

#include "core/math/rotation.h"

namespace footfall {
namespace {

// Each joint's transform to the root's place, in the world's axes.
class JointsAboutRoot {
 public:
  JointsAboutRoot(const Pose& pose, Convention convention)
      : skeleton_(pose.rig->skeleton), joints_(skeleton_.size()) {
    const Quat yaw = About(UpOf(convention), pose.root.yaw_rad);
    root_ = Quat(pose.root.tilt * yaw).toRotationMatrix() * pose.scale;

    const Rig& rig = *pose.rig;
    const auto set_local = [&](int joint, const Vec3& scale) {
      joints_[joint] = Transform{pose.translation(joint), pose.rotation(joint), scale}.ToAffine();
    };
    for (int j = 0; j < skeleton_.size(); ++j) set_local(j, rig.rest_pose[j].scale);
    for (size_t i = 0; i < pose.scales.size(); ++i) set_local(rig.scaled_joints[i], pose.scales[i]);
  }

  const Affine& operator[](int joint) {
    if (!placed_[joint]) {
      const int parent = skeleton_.joints[joint].parent;
      joints_[joint] = (parent == kNoJoint ? root_ : (*this)[parent]) * joints_[joint];
      placed_[joint] = true;
    }
    return joints_[joint];
  }

 private:
  const Skeleton& skeleton_;
  Affine root_;
  std::vector<Affine> joints_;  // Local to the parent until they are placed.
  std::bitset<kMaxJoints> placed_;
};

}  // namespace

Root WorldRoot(const Root& root, const Platform& platform, Convention convention) {
  const Quat& turn = platform.rotation;
  const float twist_rad = 2 * Atan2(turn.vec().dot(UpOf(convention)), turn.w());
  return {platform.position_m + turn.cast<double>().normalized() * root.position_m,
          WrapAngle(root.yaw_rad + twist_rad), kNoPlatform,
          Reframed(root.tilt, UpOf(convention), twist_rad)};
}

std::vector<JointToWorld> PlaceJoints(const Pose& pose, Convention convention) {
  JointsAboutRoot about_root(pose, convention);
  std::vector<JointToWorld> joints;
  joints.reserve(pose.joint_count());
  for (int joint = 0; joint < pose.joint_count(); ++joint) {
    joints.push_back(about_root[joint].cast<double>());
    joints.back().pretranslate(pose.root.position_m);
  }
  return joints;
}

std::vector<Capsule> PlaceCapsules(const Pose& pose, Convention convention) {
  JointsAboutRoot about_root(pose, convention);
  std::vector<Capsule> capsules;
  capsules.reserve(pose.rig->hitboxes.size());
  for (const Hitbox& box : pose.rig->hitboxes) {
    const Affine& joint = about_root[box.joint];
    capsules.push_back({.joint = box.joint,
                        .start_m = Moved(pose.root.position_m, joint * box.start),
                        .end_m = Moved(pose.root.position_m, joint * box.end),
                        .radius_m = box.radius * box.RadiusScale(joint.linear())});
  }
  return capsules;
}

}  // namespace footfall
