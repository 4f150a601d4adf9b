// A skeleton as its owner has it: any joint order, axes, units and names.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/math/types.h"

namespace footfall {

inline constexpr int kMaxJoints = 512;
inline constexpr int kMaxJointNameBytes = 256;
inline constexpr int kMaxSkinPointsPerJoint = 320;
inline constexpr int kNoJoint = -1;

// Scales, then rotates, then translates.
struct Transform {
  Vec3 translation = Vec3::Zero();
  Quat rotation = Quat::Identity();
  Vec3 scale = Vec3::Ones();

  Affine ToAffine() const;
};

struct Joint {
  std::string name;
  int parent = kNoJoint;
  Transform rest_local;
  // The outermost points of the skin that mostly follows this joint, in the joint's own space.
  // Soles and the error of the pose codec are measured on them. May be empty.
  std::vector<Vec3> skin_local;
  // For each of those points, the share of its weight that joints above or beside this one have.
  // Empty if the skin is rigid.
  std::vector<float> skin_give;
};

struct Skeleton {
  std::vector<Joint> joints;

  int size() const { return static_cast<int>(joints.size()); }
};

// Names the first joint that is at fault. The functions below need a skeleton that passed.
absl::Status ValidateSkeleton(const Skeleton& skeleton);

// Every joint's index, with each parent before its children.
std::vector<int> ParentsFirst(const Skeleton& skeleton);

// Whether `joint` is `ancestor` or hangs under it.
bool IsUnder(const Skeleton& skeleton, int joint, int ancestor);

// Each joint's rest transform in the skeleton's space.
std::vector<Affine> RestModel(const Skeleton& skeleton);

// The index of the joint of that name, or: no joint "Foot.l"; did you mean "Foot.L"?
absl::StatusOr<int> FindJoint(const Skeleton& skeleton, std::string_view name);

// The candidate that the fewest edits turn `name` into, or an empty view if there is none.
std::string_view NearestName(std::string_view name, std::span<const std::string_view> candidates);

}  // namespace footfall
