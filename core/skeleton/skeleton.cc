#include "core/skeleton/skeleton.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/math/sort.h"

namespace footfall {
namespace {

constexpr float kMaxCoordinate = 1e6f;
constexpr float kMinScale = 1e-6f;

bool IsInRange(const Vec3& v) { return (v.array().abs() <= kMaxCoordinate).all(); }

// The number of ancestors, or the joint count if they never end.
int Depth(const Skeleton& skeleton, int joint) {
  int depth = 0;
  while ((joint = skeleton.joints[joint].parent) != kNoJoint && depth < skeleton.size()) ++depth;
  return depth;
}

// What is wrong with one joint taken alone, or nothing.
std::string JointFault(const Joint& joint, int joint_count) {
  const Transform& rest = joint.rest_local;
  if (joint.name.empty()) return "name is empty";
  if (joint.name.size() > kMaxJointNameBytes) {
    return absl::StrCat("name is longer than ", kMaxJointNameBytes, " bytes");
  }
  if (joint.parent < kNoJoint || joint.parent >= joint_count) {
    return absl::StrCat("parent ", joint.parent, " is neither a joint's index nor -1");
  }
  if (!IsInRange(rest.translation)) return "translation is not finite, or is over 1e6";
  if (!std::isfinite(rest.rotation.norm())) return "rotation is not finite";
  if (rest.rotation.norm() < 1e-3f) return "rotation is a zero quaternion; no rotation is w = 1";
  if (!IsInRange(rest.scale) || rest.scale.cwiseAbs().minCoeff() < kMinScale) {
    return "scale must be between 1e-6 and 1e6 on each axis";
  }
  if (joint.skin_local.size() > kMaxSkinPointsPerJoint) {
    return absl::StrCat("skin has more than ", kMaxSkinPointsPerJoint, " points");
  }
  if (!std::ranges::all_of(joint.skin_local, IsInRange))
    return "skin is not finite, or is over 1e6";
  if (!joint.skin_give.empty() &&
      (joint.skin_give.size() != joint.skin_local.size() ||
       !std::ranges::all_of(joint.skin_give, [](float give) { return give >= 0 && give <= 1; }))) {
    return "skin_give must hold a share from 0 to 1 for each point of the skin";
  }
  return "";
}

absl::Status JointError(const Skeleton& skeleton, int joint, const std::string& fault) {
  const std::string name = skeleton.joints[joint].name.substr(0, kMaxJointNameBytes);
  return absl::InvalidArgumentError(absl::StrFormat("joints[%d] \"%s\": %s", joint, name, fault));
}

// Levenshtein distance from one name, whatever the case of its letters. It keeps a column of the
// table in two words, so that it is cheap even if every creature of a tick has a wrong name: see
// Myers, "A fast bit-vector algorithm for approximate string matching", 1999.
class EditDistance {
 public:
  explicit EditDistance(std::string_view name) {
    uint64_t place = 1;
    for (const unsigned char letter : Ending(name)) {
      places_[static_cast<unsigned char>(absl::ascii_tolower(letter))] |= place;
      places_[static_cast<unsigned char>(absl::ascii_toupper(letter))] |= place;
      all_places_ |= place;
      place <<= 1;
    }
  }

  int To(std::string_view other) const {
    other = Ending(other);
    uint64_t rises = all_places_;  // Where a cell is one more than the cell above it.
    uint64_t falls = 0;
    for (const unsigned char letter : other) {
      const uint64_t matches = places_[letter] | falls;
      const uint64_t as_diagonal = (((matches & rises) + rises) ^ rises) | matches;
      const uint64_t rises_across = (falls | ~(as_diagonal | rises)) << 1 | 1;
      const uint64_t falls_across = (rises & as_diagonal) << 1;
      rises = falls_across | ~(as_diagonal | rises_across);
      falls = rises_across & as_diagonal;
    }
    return static_cast<int>(other.size()) + std::popcount(rises & all_places_) -
           std::popcount(falls & all_places_);
  }

 private:
  // As much as a word has bits for. Names longer than that are paths, which start alike.
  static std::string_view Ending(std::string_view name) {
    return name.substr(name.size() - std::min<size_t>(name.size(), 64));
  }

  std::array<uint64_t, 256> places_ = {};  // Where each letter is in the name.
  uint64_t all_places_ = 0;
};

}  // namespace

Affine Transform::ToAffine() const {
  Affine affine;
  affine.linear() = rotation.normalized().toRotationMatrix() * scale.asDiagonal();
  affine.translation() = translation;
  return affine;
}

absl::Status ValidateSkeleton(const Skeleton& skeleton) {
  if (skeleton.joints.empty()) return absl::InvalidArgumentError("the skeleton has no joints");
  if (skeleton.joints.size() > kMaxJoints) {
    return absl::InvalidArgumentError(absl::StrFormat("the skeleton has %d joints; the limit is %d",
                                                      skeleton.joints.size(), kMaxJoints));
  }
  std::set<std::string_view> names;
  for (int j = 0; j < skeleton.size(); ++j) {
    const std::string fault = JointFault(skeleton.joints[j], skeleton.size());
    if (!fault.empty()) return JointError(skeleton, j, fault);
    if (!names.insert(skeleton.joints[j].name).second) {
      return JointError(skeleton, j, "duplicate name; each joint needs its own");
    }
  }
  for (int j = 0; j < skeleton.size(); ++j) {
    if (Depth(skeleton, j) == skeleton.size()) {
      return JointError(skeleton, j, "its parents form a cycle");
    }
  }
  const std::vector<Affine> model = RestModel(skeleton);
  for (int j = 0; j < skeleton.size(); ++j) {
    const Vec3 scale = model[j].linear().colwise().norm();
    if (!IsInRange(model[j].translation()) || !IsInRange(scale) || scale.minCoeff() < kMinScale) {
      return JointError(skeleton, j, "with its parents, its place or scale passes 1e6 or 1e-6");
    }
  }
  return absl::OkStatus();
}

std::vector<int> ParentsFirst(const Skeleton& skeleton) {
  std::vector<int> order(skeleton.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<int> depths(skeleton.size());
  for (const int joint : order) depths[joint] = Depth(skeleton, joint);
  StableSort(order, {}, [&](int joint) { return depths[joint]; });
  return order;
}

bool IsUnder(const Skeleton& skeleton, int joint, int ancestor) {
  while (joint != kNoJoint && joint != ancestor) joint = skeleton.joints[joint].parent;
  return joint != kNoJoint;
}

std::vector<Affine> RestModel(const Skeleton& skeleton) {
  std::vector<Affine> model(skeleton.size());
  for (const int j : ParentsFirst(skeleton)) {
    const Joint& joint = skeleton.joints[j];
    const Affine local = joint.rest_local.ToAffine();
    model[j] = joint.parent == kNoJoint ? local : model[joint.parent] * local;
  }
  return model;
}

absl::StatusOr<int> FindJoint(const Skeleton& skeleton, std::string_view name) {
  const auto found = std::ranges::find(skeleton.joints, name, &Joint::name);
  if (found != skeleton.joints.end()) return static_cast<int>(found - skeleton.joints.begin());
  std::vector<std::string_view> names(skeleton.size());
  std::ranges::transform(skeleton.joints, names.begin(), &Joint::name);
  name = name.substr(0, kMaxJointNameBytes);
  return absl::InvalidArgumentError(absl::StrFormat(R"(no joint "%s"; did you mean "%s"?)",
                                                    std::string(name),
                                                    std::string(NearestName(name, names))));
}

std::string_view NearestName(std::string_view name, std::span<const std::string_view> candidates) {
  const EditDistance distance(name);
  std::string_view nearest;
  int fewest = std::numeric_limits<int>::max();
  for (const std::string_view candidate : candidates) {
    if (const int edits = distance.To(candidate); edits < fewest) {
      fewest = edits;
      nearest = candidate;
    }
  }
  return nearest;
}

}  // namespace footfall
