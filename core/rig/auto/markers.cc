#include "core/rig/auto/markers.h"

#include <algorithm>
#include <set>
#include <vector>

namespace footfall::auto_rig {
namespace {

constexpr size_t kHeapParents = 4;  // Fewer may be the tips of a leg and of its control chains.

// Joints under which nothing has skin. Without any skin, only leaves are known to carry nothing.
std::vector<bool> CarryNothing(const Skeleton& skeleton) {
  const bool skinned = std::ranges::any_of(
      skeleton.joints, [](const Joint& joint) { return !joint.skin_local.empty(); });
  std::vector<bool> bare(skeleton.joints.size(), true);
  const std::vector<int> order = ParentsFirst(skeleton);
  for (auto j = order.rbegin(); j != order.rend(); ++j) {
    const Joint& joint = skeleton.joints[*j];
    if (!joint.skin_local.empty()) bare[*j] = false;
    if (joint.parent != kNoJoint && (!bare[*j] || !skinned)) bare[joint.parent] = false;
  }
  return bare;
}

}  // namespace

Skeleton WithMarkersDetached(Skeleton skeleton) {
  const std::vector<Affine> rest = RestModel(skeleton);
  Eigen::AlignedBox3f bounds;
  for (const Affine& joint : rest) bounds.extend(joint.translation());
  const auto is_at = [&, grain = 1e-3f * bounds.diagonal().norm()](int joint, const Vec3& place) {
    return (rest[joint].translation() - place).norm() <= grain;
  };

  const std::vector<bool> bare = CarryNothing(skeleton);
  std::vector<std::pair<int, int>> strays;  // With their parents.
  for (int j = 0; j < skeleton.size(); ++j) {
    const int parent = skeleton.joints[j].parent;
    if (bare[j] && parent != kNoJoint && !is_at(parent, rest[j].translation())) {
      strays.emplace_back(j, parent);
    }
  }
  for (const auto& [joint, parent] : strays) {
    std::set<int> parents;
    for (const auto& [other, its_parent] : strays) {
      if (!bare[its_parent] && is_at(other, rest[joint].translation())) parents.insert(its_parent);
    }
    if (!is_at(joint, Vec3::Zero()) && parents.size() < kHeapParents) continue;
    skeleton.joints[joint].parent = kNoJoint;
    skeleton.joints[joint].rest_local = {.translation = rest[joint].translation()};
  }
  return skeleton;
}

}  // namespace footfall::auto_rig
