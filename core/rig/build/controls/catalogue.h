// A rig's controls and channels while they are being listed, and the pose rig that they act on.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/rig/anatomy.h"
#include "core/rig/build/rest.h"
#include "core/rig/rig.h"

namespace footfall {

class Catalogue {
 public:
  Catalogue(const Rest& its_rest, Rig& its_rig, Anatomy& anatomy);

  int BoneOf(int joint) const { return bone_of_[joint]; }
  int JointOf(int bone) const { return pose_rig.outputs[bone].joint; }
  Vec3 PlaceOf(int bone) const { return rest.position(JointOf(bone)); }
  bool Carries(int carrier, int bone) const;  // Every bone carries itself.
  bool Coincide(int bone, int other) const;
  Float3 InRootAxes(const Vec3& direction) const;

  // An error starts with `field`.
  absl::StatusOr<int> FindBone(const std::string& field, const std::string& joint) const;
  // Refuses one that only follows others, and so has no FK control.
  absl::StatusOr<int> FindFreeBone(const std::string& field, const std::string& joint) const;

  // Each gives the new index. A generated name is the bone's, its side's and the suffix.
  int Generate(int bone, std::string_view suffix, ControlKind kind, const BonePoint& anchor,
               int parent);
  int Generate(int bone, std::string_view suffix, Channel channel);
  absl::StatusOr<int> Declare(const std::string& name, ControlKind kind, int bone);
  absl::StatusOr<int> Declare(Channel channel);

  const Rest& rest;
  Rig& rig;
  const BodyMetrics& body;
  const JointMap& joint_map;
  PoseRig& pose_rig;
  Handles& handles;
  std::vector<BodySide> sides;  // Of each bone.

 private:
  std::string FreshName(int bone, std::string_view suffix, const NameIndex& taken) const;
  int Add(Control control, int bone, const BonePoint& anchor);
  int Add(Channel channel);

  std::vector<int> bone_of_;
};

}  // namespace footfall
