// The engine's methods that run for each creature or bone in each frame, called without Variants.
#pragma once

#include <type_traits>

#include "client/godot/native/variant.h"

namespace footfall::godot {

// The hash is that of the method's signature, from `godot --dump-extension-api`. Later versions of
// Godot keep answering to it.
template <Literal kClass, Literal kName, int64_t kHash, typename Result, typename... Arguments>
Result DirectCall(Object object, const Arguments&... arguments) {
  static const auto method = [] {
    const Name owner(kClass.text), name(kName.text);
    return api.get_method(&owner, &name, kHash);
  }();
  const void* const pointers[] = {&arguments..., nullptr};
  if constexpr (std::is_void_v<Result>) {
    api.ptrcall(method, object, pointers, nullptr);
  } else {
    Result result{};
    api.ptrcall(method, object, pointers, &result);
    return result;
  }
}

inline bool CanProcess(Object node) {
  return DirectCall<"Node", "can_process", 36873697, bool>(node);
}
inline bool IsInsideTree(Object node) {
  return DirectCall<"Node", "is_inside_tree", 36873697, bool>(node);
}
inline bool IsInterpolated(Object node) {
  return DirectCall<"Node", "is_physics_interpolated_and_enabled", 36873697, bool>(node);
}
// Where the node is drawn or, during a physics tick, where it is.
inline Affine ShownTransform(Object node) {
  return DirectCall<"Node3D", "get_global_transform_interpolated", 4183770049, Transform3D>(node)
      .ToAffine();
}
inline bool IsActive(Object modifier) {
  return DirectCall<"SkeletonModifier3D", "is_active", 36873697, bool>(modifier);
}
inline bool IsOnFloor(Object body) {
  return DirectCall<"CharacterBody3D", "is_on_floor", 36873697, bool>(body);
}

inline int64_t BoneCount(Object skeleton) {
  return DirectCall<"Skeleton3D", "get_bone_count", 3905245786, int64_t>(skeleton);
}
inline FootfallVec3 BonePosition(Object skeleton, int64_t bone) {
  return DirectCall<"Skeleton3D", "get_bone_pose_position", 711720468, FootfallVec3>(skeleton,
                                                                                     bone);
}
inline FootfallQuat BoneRotation(Object skeleton, int64_t bone) {
  return DirectCall<"Skeleton3D", "get_bone_pose_rotation", 476865136, FootfallQuat>(skeleton,
                                                                                     bone);
}
inline void SetBonePosition(Object skeleton, int64_t bone, const FootfallVec3& position) {
  DirectCall<"Skeleton3D", "set_bone_pose_position", 1530502735, void>(skeleton, bone, position);
}
inline void SetBoneRotation(Object skeleton, int64_t bone, const FootfallQuat& rotation) {
  DirectCall<"Skeleton3D", "set_bone_pose_rotation", 2823819782, void>(skeleton, bone, rotation);
}
inline void SetBoneScale(Object skeleton, int64_t bone, const FootfallVec3& scale) {
  DirectCall<"Skeleton3D", "set_bone_pose_scale", 1530502735, void>(skeleton, bone, scale);
}

// Null unless that node is in the scene tree.
inline Object NodeInTree(ObjectId id) {
  Object node = id ? api.find_object(id) : nullptr;
  return node && IsInsideTree(node) ? node : nullptr;
}

}  // namespace footfall::godot
