#include "core/binding/imports.h"

#include <algorithm>

#include "core/binding/match_names.h"

namespace footfall::binding {
namespace {

// Of a skeleton's size. Lower refuses files with few digits. Higher confuses joints that are near.
constexpr float kToleranceShare = 3e-4f;
// Of the distance from the origin, for what floats lose.
constexpr float kRoundingShare = 4e-6f;

// Wrappers do not count towards the size, since they may be far from the body.
float ToleranceOf(const RestShape& shape) {
  Eigen::AlignedBox3f body;
  float farthest = 0;
  for (int joint = 0; joint < shape.size(); ++joint) {
    if (shape.CountUnder(joint) == 0 || shape.CountUnder(joint) < shape.size() / 2) {
      body.extend(shape.place(joint));
    }
    farthest = std::max(farthest, shape.place(joint).norm());
  }
  return std::max(kToleranceShare * body.diagonal().norm(), kRoundingShare * farthest);
}

std::vector<Need> FindNeeds(const Rig& rig, const RestShape& shape) {
  std::vector<bool> is_pivot(shape.size());
  for (int joint = 0; joint < shape.size(); ++joint) {
    const int parent = shape.parent(joint);
    if (parent != kNoJoint && shape.IsAt(parent, shape.place(joint))) is_pivot[parent] = true;
  }
  std::vector<Need> needs(shape.size(), Need::kNone);
  for (int joint = 0; joint < shape.size(); ++joint) {
    const bool is_leaf = shape.CountUnder(joint) == 0;
    const bool bends = rig.motion[joint].rotates && !rig.motion[joint].idles;
    if (!rig.skeleton.joints[joint].skin_local.empty()) {
      needs[joint] = is_leaf ? Need::kExpected : Need::kRequired;
    } else if (bends && !is_leaf && !is_pivot[joint] && shape.parent(joint) != kNoJoint) {
      needs[joint] = Need::kRequired;
    }
  }
  return needs;
}

}  // namespace

RestShape::RestShape(const Skeleton& skeleton)
    : skeleton_(skeleton),
      parents_first_(ParentsFirst(skeleton)),
      model_(RestModel(skeleton)),
      under_(skeleton.size()) {
  for (int joint = 0; joint < size(); ++joint) {
    for (int above = parent(joint); above != kNoJoint; above = parent(above)) {
      under_[above][joint] = true;
    }
  }
  tolerance_ = ToleranceOf(*this);
}

int RestShape::BoneStart(int joint) const {
  int start = parent(joint);
  while (start != kNoJoint && IsAt(start, place(joint))) start = parent(start);
  return start;
}

int RestShape::MatchedAbove(int joint, std::span<const int> matches) const {
  int above = parent(joint);
  while (above != kNoJoint && matches[above] == kNoJoint) above = parent(above);
  return above;
}

Imports::Imports(const Rig& built, const Skeleton& imported)
    : rig(built.skeleton),
      other(imported),
      motion(built.motion),
      needs(FindNeeds(built, rig)),
      namesakes(MatchNames(built.skeleton, imported)) {}

bool HaveSameAxes(const Mat3& a, const Mat3& b) {
  return Mat3(a.colwise().normalized()).isApprox(b.colwise().normalized(), 1e-3f);
}

std::vector<int> Inverted(std::span<const int> matches, int count) {
  std::vector<int> inverted(count, kNoJoint);
  for (int joint = 0; joint < std::ssize(matches); ++joint) {
    if (matches[joint] != kNoJoint) inverted[matches[joint]] = joint;
  }
  return inverted;
}

}  // namespace footfall::binding
