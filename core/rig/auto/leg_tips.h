// glTF does not store where a bone ends, and engines drop end joints, so the last joint of a leg
// may be its knee or even its hip. Auto-rigging works on a copy that has those ends.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/skeleton/skeleton.h"

namespace footfall::auto_rig {

struct LegTip {
  std::string name;        // "<bone>_end", made unique.
  std::string bone;        // The leg's last joint.
  std::string loose_foot;  // The joint at the tip, or empty if the tip is the bottom of the skin.
  Vec3 place;
  bool only_bone = false;  // The leg has no other joint.
};

// The missing ends of the limbs that the skeleton stands on.
std::vector<LegTip> FindLegTips(const Skeleton& skeleton, const Vec3& across, const Vec3& up);

Skeleton WithLegTips(Skeleton skeleton, std::span<const LegTip> tips);

}  // namespace footfall::auto_rig
