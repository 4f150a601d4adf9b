// The rig of a Skeleton3D. Its joints are the bones, and then one that they all hang from, which
// stands for the nodes between the skeleton and the top of its model.
#pragma once

#include <vector>

#include "client/godot/native/classes.h"

namespace footfall::godot {

class Rig : public NativeClass {
 public:
  static constexpr char kName[] = "FootfallRigBase";
  static constexpr char kBase[] = "RefCounted";
  using NativeClass::NativeClass;
  ~Rig() { footfall_rig_destroy(handle_); }

  // Gives why it failed, or an empty text. footfall_rig.gd describes the skins.
  Variant Build(const Variant& skeleton, const Variant& to_model, const Variant& skins,
                const Variant& spec_json);
  // What was found, with places in the skeleton's space.
  Variant Describe();

  FootfallRig handle() const { return handle_; }
  uint64_t library_id() const { return info_.id; }
  int bone_count() const { return bone_count_; }
  const std::vector<int>& top_bones() const { return top_bones_; }
  const FootfallTransform& to_model() const { return to_model_; }
  const Affine& root_to_skeleton() const { return root_to_skeleton_; }
  float leg_length() const { return info_.leg_length; }

 private:
  Variant DescribeLeg(int index) const;

  FootfallRig handle_ = nullptr;
  FootfallRigInfo info_ = footfall_default_rig_info();
  int bone_count_ = 0;
  std::vector<int> top_bones_;
  FootfallTransform to_model_ = {};
  Affine root_to_skeleton_ = Affine::Identity();
};

}  // namespace footfall::godot
