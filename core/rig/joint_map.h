// From a pose of the caller's joints, in the skeleton's own space, to a pose of the pose rig's
// bones.
#pragma once

#include <vector>

#include "core/math/types.h"

namespace footfall {

struct JointMap {
  // A joint's turn is `before * rotation * after`, and its offset `to_offset * translation`.
  struct Entry {
    int joint = 0;
    int bone = 0;
    int parent_bone = -1;  // In the file.
    Quat before = Quat::Identity();
    Quat after = Quat::Identity();
    Affine to_offset = Affine::Identity();
  };

  std::vector<Entry> entries;  // Each after its parent's.
  // For each bone, whether it is an extra that the file puts above a bone that moves. Those stay at
  // rest, and the bones below take their motion.
  std::vector<bool> between;
};

}  // namespace footfall
