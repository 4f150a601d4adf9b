#include "client/godot/native/bones.h"

#include "client/godot/native/direct_calls.h"

namespace footfall::godot {
namespace {

bool IsUnit(const FootfallVec3& scale) {
  return (FromC(scale).array() - 1).abs().maxCoeff() < 1e-5f;
}

}  // namespace

Bones::Bones(const Variant& skeleton)
    : joints(skeleton.Call("get_bone_count"_name).Int(), footfall_default_joint()) {
  for (int bone = 0; bone < std::ssize(joints); ++bone) {
    FootfallJoint& joint = joints[bone];
    joint.parent = skeleton.Call("get_bone_parent"_name, bone).Int();
    joint.name = names.emplace_back(skeleton.Call("get_bone_name"_name, bone).Text()).data();
    joint.rest_local = ToC(skeleton.Call("get_bone_rest"_name, bone).Transform());
    if (joint.parent < 0) top.push_back(bone);
  }
}

void MoveTopBones(const Affine& change, std::span<const int> top,
                  std::span<FootfallTransform> pose) {
  for (const int bone : top) pose[bone] = ToC(change * FromC(pose[bone]));
}

void SetBonePoses(Object skeleton, std::span<const FootfallTransform> pose) {
  if (BoneCount(skeleton) != std::ssize(pose)) return;
  for (int bone = 0; bone < std::ssize(pose); ++bone) {
    const auto& [rotation, position, scale] = pose[bone];
    SetBoneRotation(skeleton, bone, rotation);
    SetBonePosition(skeleton, bone, position);
    if (!IsUnit(scale)) SetBoneScale(skeleton, bone, scale);
  }
}

}  // namespace footfall::godot
