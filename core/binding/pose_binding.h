// Puts a rig's poses on another import of the same model.
#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "core/rig/rig.h"

namespace footfall {

class PoseBinding {
 public:
  // `other` may have other names, order, bone axes and units, and may lack leaves and wrappers.
  static absl::StatusOr<PoseBinding> Create(const Rig& rig, const Skeleton& other);

  // From a local transform for each of the rig's joints, to one for each of the other import's.
  void Apply(std::span<const Transform> pose, std::span<Transform> bound) const;

  int joint_count() const;  // Of the other import.

  // For each of the rig's joints, the other import's, or `kNoJoint`.
  std::span<const int> matches() const;
};

}  // namespace footfall
