// Reads a Skeleton3D's bones as the library's joints, and puts a pose on them.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "client/godot/native/variant.h"

namespace footfall::godot {

struct Bones {
  explicit Bones(const Variant& skeleton);
  Bones(const Bones&) = delete;
  Bones& operator=(const Bones&) = delete;

  std::deque<std::string> names;
  std::vector<FootfallJoint> joints;  // They point into `names`.
  std::vector<int> top;               // Those with no parent.
};

// Takes the top bones of a pose into another space.
void MoveTopBones(const Affine& change, std::span<const int> top,
                  std::span<FootfallTransform> pose);

// It does nothing unless the skeleton has as many bones as the pose.
void SetBonePoses(Object skeleton, std::span<const FootfallTransform> pose);

}  // namespace footfall::godot
