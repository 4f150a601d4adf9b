#include "core/rig/auto/stick_figure.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "absl/strings/ascii.h"
#include "core/math/rotation.h"
#include "core/math/sort.h"

namespace footfall::auto_rig {
namespace {

// "mixamorig:LeftUpLeg" is mixamorig, left, up, leg; "Bip01 REye" is bip, r, eye.
std::vector<std::string> NameWords(const std::string& name) {
  std::vector<std::string> words;
  for (size_t i = 0; i < name.size(); ++i) {
    if (!absl::ascii_isalpha(name[i])) continue;
    const char before = i > 0 ? name[i - 1] : ' ';
    const bool capital = absl::ascii_isupper(name[i]) &&
                         (absl::ascii_islower(before) || absl::ascii_islower(name[i + 1]));
    if (capital || !absl::ascii_isalpha(before)) words.emplace_back();
    words.back() += absl::ascii_tolower(name[i]);
  }
  return words;
}

// The joints in the caller's order, with their children not yet ranked.
std::vector<StickJoint> PlaceJoints(const Skeleton& skeleton) {
  const std::vector<Affine> rest = RestModel(skeleton);
  std::vector<StickJoint> joints(rest.size());
  for (int j = 0; j < skeleton.size(); ++j) {
    const Joint& source = skeleton.joints[j];
    joints[j].name = source.name;
    joints[j].words = NameWords(source.name);
    joints[j].parent = source.parent;
    joints[j].place = rest[j].translation();
    for (const Vec3& point : source.skin_local) joints[j].skin.emplace_back(rest[j] * point);
    if (source.parent != kNoJoint) joints[source.parent].children.push_back(j);
  }
  return joints;
}

// Flesh comes first, then length. Values are rounded to `grain`, so that twins tie in length.
void RankSiblings(std::span<const StickJoint> joints, float grain, std::vector<int>& siblings) {
  const auto rank = [&](int j) {
    const StickJoint& joint = joints[j];
    const Vec3 from = joint.parent == kNoJoint ? joint.place : joints[joint.parent].place;
    const float reach = joint.reach + (joint.place - from).norm();
    const Vec3 cell = (joint.centroid / grain).array().round();
    return std::tuple(!joint.fleshed, -std::round(reach / grain), cell.x(), cell.y(), cell.z(),
                      std::string_view(joint.name));
  };
  StableSort(siblings, {}, rank);
}

// Leaves each joint's count of joints in `end`.
void SumSubtrees(const Skeleton& skeleton, float grain, std::vector<StickJoint>& joints) {
  const std::vector<int> order = ParentsFirst(skeleton);
  for (auto j = order.rbegin(); j != order.rend(); ++j) {
    StickJoint& joint = joints[*j];
    RankSiblings(joints, grain, joint.children);
    joint.end = 1;
    joint.fleshed = !joint.skin.empty();
    Vec3 sum = joint.place;
    for (const int child : joint.children) {
      joint.end += joints[child].end;
      joint.fleshed = joint.fleshed || joints[child].fleshed;
      sum += joints[child].centroid * static_cast<float>(joints[child].end);
    }
    joint.centroid = sum / static_cast<float>(joint.end);
    if (joint.children.empty()) continue;
    const StickJoint& first = joints[joint.children[0]];
    joint.reach = first.reach + (first.place - joint.place).norm();
  }
}

// Skin on the soles alone is flat, and wraps few joints. Pole targets may lie far outside any skin.
bool SkinCoversBody(std::span<const StickJoint> joints, const Eigen::AlignedBox3f& bounds) {
  Eigen::AlignedBox3f skin;
  for (const StickJoint& joint : joints) {
    for (const Vec3& point : joint.skin) skin.extend(point);
  }
  const auto wrapped = std::ranges::count_if(joints, [&](const StickJoint& joint) {
    return !joint.skin.empty() && skin.contains(joint.place);
  });
  return (skin.sizes().array() > 0.4f * bounds.sizes().array()).all() ||
         5 * wrapped > 2 * std::ssize(joints);
}

int AppendSubtree(std::span<StickJoint> source, int top, int parent,
                  std::vector<StickJoint>& ordered) {
  const int index = static_cast<int>(ordered.size());
  std::vector<int> children = std::move(source[top].children);
  StickJoint& joint = ordered.emplace_back(std::move(source[top]));
  joint.parent = parent;
  joint.depth = parent == kNoJoint ? 0 : ordered[parent].depth + 1;
  joint.end += index;
  for (int& child : children) child = AppendSubtree(source, child, index, ordered);
  ordered[index].children = std::move(children);
  return index;
}

}  // namespace

StickFigure::StickFigure(const Skeleton& skeleton) {
  std::vector<StickJoint> joints = PlaceJoints(skeleton);
  Eigen::AlignedBox3f bounds;
  for (int j = 0; j < skeleton.size(); ++j) {
    bounds.extend(joints[j].place);
    if (joints[j].parent == kNoJoint) roots_.push_back(j);
  }
  span_ = bounds.diagonal().norm();
  skinned_ = SkinCoversBody(joints, bounds);

  const float grain = std::max(1e-3f * span_, std::numeric_limits<float>::min());
  SumSubtrees(skeleton, grain, joints);
  RankSiblings(joints, grain, roots_);
  for (int& root : roots_) root = AppendSubtree(joints, root, kNoJoint, joints_);
}

int StickFigure::Find(std::string_view name) const {
  const auto found = std::ranges::find(joints_, name, &StickJoint::name);
  return found == joints_.end() ? kNoJoint : static_cast<int>(found - joints_.begin());
}

int StickFigure::CommonAncestor(int a, int b) const {
  while (a != kNoJoint && !IsUnder(b, a)) a = joints_[a].parent;
  return a;
}

JointPath StickFigure::MainPath(int top) const {
  JointPath path = {top};
  while (!joints_[path.back()].children.empty()) path.push_back(joints_[path.back()].children[0]);
  return path;
}

JointPath StickFigure::PathTo(int joint) const {
  JointPath path;
  for (; joint != kNoJoint; joint = joints_[joint].parent) path.push_back(joint);
  std::ranges::reverse(path);
  return path;
}

float StickFigure::Length(std::span<const int> path) const {
  float length = 0;
  for (size_t i = 1; i < path.size(); ++i) length += Between(path[i - 1], path[i]).norm();
  return length;
}

bool StickFigure::HaveSameBones(std::span<const int> a, std::span<const int> b) const {
  if (a.size() != b.size()) return false;
  float difference = 0;
  for (size_t i = 1; i < a.size(); ++i) {
    difference += std::abs(Between(a[i - 1], a[i]).norm() - Between(b[i - 1], b[i]).norm());
  }
  return difference < 0.03f * Length(a);
}

float StickFigure::BendDeg(int before, int joint, int after) const {
  const Vec3 in = Between(before, joint).normalized();
  const Vec3 out = Between(joint, after).normalized();
  return Degrees(AngleBetween(in, out));
}

float StickFigure::Furthest(int top, const Vec3& direction) const {
  float furthest = joints_[top].place.dot(direction);
  for (int j = top; j < joints_[top].end; ++j) {
    // A pole target may hang anywhere, but the tip of a bone is still part of it.
    const bool stray = j != top && IsHelper(j) && joints_[joints_[j].parent].children[0] != j;
    if (!stray) furthest = std::max(furthest, joints_[j].place.dot(direction));
    for (const Vec3& point : joints_[j].skin) furthest = std::max(furthest, point.dot(direction));
  }
  return furthest;
}

bool StickFigure::IsCalled(int joint, std::initializer_list<std::string_view> words) const {
  const std::vector<std::string>& own = joints_[joint].words;
  return std::ranges::find_first_of(own, words) != own.end();
}

}  // namespace footfall::auto_rig
