#include "core/history/pose.h"

#include <algorithm>
#include <cmath>

namespace footfall {

const Pose* PosedTick::Find(CreatureId id) const {
  const auto found = std::ranges::lower_bound(poses, id, {}, &Pose::id);
  return found != poses.end() && found->id == id ? &*found : nullptr;
}

Pose Blend(const Pose& from, const Pose& to, float share) {
  if (share >= 1) return to;
  const bool joined =
      !to.cut && from.rig->hash == to.rig->hash && from.root.platform == to.root.platform;
  Pose pose = from;
  if (share <= 0 || !joined) return pose;
  pose.root.position_m += (to.root.position_m - from.root.position_m) * share;
  pose.root.yaw_rad += std::remainder(to.root.yaw_rad - from.root.yaw_rad, 2 * kPi) * share;
  pose.joints.clear();
  for (size_t joint = 0; joint < from.joints.size() / kFloatsPerJoint; ++joint) {
    const Vec3 start = from.translation(joint);
    pose.AddJoint(from.rotation(joint).slerp(share, to.rotation(joint)),
                  start + (to.translation(joint) - start) * share);
  }
  for (size_t i = 0; i < pose.scales.size(); ++i) {
    pose.scales[i] += (to.scales[i] - from.scales[i]) * share;
  }
  return pose;
}

}  // namespace footfall
