// Puts a rig's poses on another import of the same model.
#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "core/rig/rig.h"

namespace footfall {

// The bound pose's top joints are relative to the creature's root, and in the rig's units, as the
// rig's own are. So draw the import at the root with the creature's scale, with no other node's
// turn or scale between, and set each joint's scale too: the top joints carry any change of units.
//
// The skin moves as the rig's does, except where two skeletons cannot tell enough:
// - A pose's uneven scale is approximate, unless it is along the axes of the import's joint too.
// - A joint that rests turned, with every joint still at its place, is taken to have other axes.
// - A straight line of joints with other axes is taken not to have rolled about that line.
class PoseBinding {
 public:
  // `other` is in the rig's convention. It may have other names, order, bone axes and units, lie
  // another way, and lack or add leaves, wrappers and pivots. If it keeps the bone axes and names
  // like the rig's, it may rest in another pose. Errors name a joint that is missing or ambiguous.
  static absl::StatusOr<PoseBinding> Create(const Rig& rig, const Skeleton& other);

  // From a local transform for each of the rig's joints, to one for each of the other import's.
  // The two must not overlap. A joint that the rig lacks follows its parent. Allocates nothing.
  void Apply(std::span<const Transform> pose, std::span<Transform> bound) const;

  int joint_count() const { return joint_count_; }  // Of the other import.

  // For each of the rig's joints, the other import's, or `kNoJoint`.
  std::span<const int> matches() const { return matches_; }

 private:
  class Builder;

  // Joints with the same local transform, in the same order.
  struct Copied {
    int from = 0;
    int to = 0;
    int count = 0;
  };

  // A joint whose translation, rotation and scale are each a linear map of those of the rig's.
  struct Converted {
    Eigen::Matrix<float, 4, 4, Eigen::DontAlign> rotation;
    Affine translation;
    Mat3 scale;
    int from = 0;
    int to = 0;
    std::vector<int> dropped;  // The rig's joints just above it that the import lacks, upwards.
  };

  // A joint that only the import has.
  struct Fixed {
    Transform local;
    int to = 0;
  };

  PoseBinding() = default;

  int joint_count_ = 0;
  std::vector<int> matches_;
  std::vector<Copied> copied_;
  std::vector<Converted> converted_;
  std::vector<Fixed> fixed_;
};

}  // namespace footfall
