#include "core/history/pose.h"

#include <algorithm>

#include "core/history/blending.h"

namespace footfall {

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
