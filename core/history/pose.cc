#include "core/history/pose.h"

#include <algorithm>

#include "core/history/blending.h"

namespace footfall {

void Pose::Assign(const CreaturePose& solved) {
  id = solved.id;
  root = solved.root;
  scale = solved.scale;
  joints.resize(static_cast<size_t>(kFloatsPerJoint) * solved.joints.joint_count());
  solved.joints.CopyTo(joints);
  scales.resize(solved.rig->scaled_joints.size());
  for (int i = 0; i < std::ssize(scales); ++i) scales[i] = solved.joints.scale(i);
  gait = solved.gait;
  planted_legs = solved.planted_legs;
  missed_by_m = solved.missed_by_m;
  cut = solved.cut;
}

const Pose* PosedTick::Find(CreatureId id) const {
  const auto found = std::ranges::lower_bound(poses, id, {}, &Pose::id);
  return found != poses.end() && found->id == id ? &*found : nullptr;
}

Pose Blend(const Pose& from, const Pose& to, float share) {
  if (share >= 1) return to;
  const bool joined =
      !to.cut && from.rig->id == to.rig->id && from.root.platform == to.root.platform;
  Pose pose = from;
  if (share <= 0 || !joined) return pose;
  pose.root = Blend(from.root, to.root, share);
  BlendJoints(to, share, pose);
  return pose;
}

}  // namespace footfall
