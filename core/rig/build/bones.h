// Chooses a pose rig's bones from a skeleton's joints, and maps them back.
#pragma once

#include <vector>

#include "core/rig/build/rest.h"
#include "core/rig/pose_rig.h"

namespace footfall {

class Bones {
 public:
  Bones(const Rest& rest, PoseRig& pose_rig)
      : rest_(rest), pose_rig_(pose_rig), bone_of_(rest.model.size(), kNoBone) {}

  int Of(int joint) const { return bone_of_[joint]; }

  // The nearest bone so far that is above the joint in the file.
  int Above(int joint) const;

  // A joint that has a bone keeps it.
  int Add(int joint, int carrier);

  // Fills in the outputs of the bones from `first` on. Later bones do not change them.
  void MapToJoints(int first);

 private:
  const Rest& rest_;
  PoseRig& pose_rig_;
  std::vector<int> bone_of_;
};

}  // namespace footfall
