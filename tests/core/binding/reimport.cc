#include "tests/core/binding/reimport.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <numeric>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/math/random.h"

namespace footfall {
namespace {

std::vector<int> Indices(int count) {
  std::vector<int> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

bool IsEven(const PreciseAffine& model) {
  const Eigen::Matrix3d square = model.linear().transpose() * model.linear();
  return (square / square(0, 0)).isIdentity(1e-4);
}

}  // namespace

Reimport::Reimport(const Skeleton& original, uint64_t seed) : nodes_(original.size()), seed_(seed) {
  for (const int j : ParentsFirst(original)) {
    const Joint& joint = original.joints[j];
    Node& node = nodes_[j] = {joint.name, joint.parent, j};
    node.model = joint.rest_local.ToAffine().cast<double>();
    if (joint.parent != kNoJoint) node.model = nodes_[joint.parent].model * node.model;
    for (const Vec3& point : joint.skin_local) {
      node.skin.emplace_back(node.model * point.cast<double>());
    }
  }
}

Skeleton Reimport::Build() const {
  Skeleton skeleton;
  for (const Node& node : nodes_) {
    const PreciseAffine local =
        node.parent == kNoJoint ? node.model : nodes_[node.parent].model.inverse() * node.model;
    Joint joint = {node.name, node.parent, ToTransform(local)};
    for (const Point& point : node.skin) {
      joint.skin_local.emplace_back((node.model.inverse() * point).cast<float>());
    }
    skeleton.joints.push_back(std::move(joint));
  }
  return skeleton;
}

Reimport& Reimport::MangleNames() {
  const char* prefix = std::array{"mixamorig:", "mixamorig_", "mixamorig", "Rig|"}[RandomBelow(4)];
  const char* dot = RandomBelow(2) == 0 ? "" : "_";
  const bool lowers = RandomBelow(2) == 0;
  for (Node& node : nodes_) {
    std::string name =
        absl::StrCat(prefix, absl::StrReplaceAll(node.name, {{".", dot}, {" ", "_"}}));
    if (lowers) absl::AsciiStrToLower(&name);
    while (std::ranges::count(nodes_, name, &Node::name) > 0) name += "_2";
    node.name = name;
  }
  return *this;
}

Reimport& Reimport::ReplaceNames() {
  for (int i = 0; const int j : Shuffled(JointsAlone()))
    nodes_[j].name = absl::StrCat("j", i++, "x");
  return *this;
}

Reimport& Reimport::ReplaceEveryName() {
  for (int j = 0; j < size(); ++j) nodes_[j].name = absl::StrCat("j", j, "x");
  return *this;
}

Reimport& Reimport::ShuffleNames() {
  const std::vector<int> joints = Shuffled(JointsAlone());
  for (size_t i = 1; i < joints.size(); ++i) {
    std::swap(nodes_[joints[i - 1]].name, nodes_[joints[i]].name);
  }
  return *this;
}

Reimport& Reimport::Reorder() {
  Keep(Shuffled(Indices(size())));
  return *this;
}

Reimport& Reimport::DropBareLeaves() {
  DropIf([&](int j) { return CountChildren(j) == 0 && nodes_[j].skin.empty(); });
  return *this;
}

Reimport& Reimport::DropWrappers() {
  const auto is_wrapper = [&](int j) {
    return nodes_[j].parent == kNoJoint && nodes_[j].skin.empty();
  };
  do {
    DropIf(is_wrapper);
  } while (CountChildren(kNoJoint) == 1 && std::ranges::any_of(Indices(size()), [&](int j) {
             return is_wrapper(j) && CountChildren(j) == 1;
           }));
  return *this;
}

Reimport& Reimport::Drop(const std::string& name) {
  DropIf([&](int j) { return nodes_[j].name == name; });
  return *this;
}

Reimport& Reimport::AddEndLeaves() {
  for (const int j : Indices(size())) {
    const int parent = nodes_[j].parent;
    if (CountChildren(j) > 0 || parent == kNoJoint || size() == kMaxJoints) continue;
    Node end = {nodes_[j].name + "_end", j, kNoJoint, nodes_[j].model};
    while (std::ranges::count(nodes_, end.name, &Node::name) > 0) end.name += "_end";
    end.model.pretranslate((end.model.translation() - nodes_[parent].model.translation()) *
                           (0.2 + Random()));
    nodes_.push_back(end);
  }
  return *this;
}

Reimport& Reimport::AddRoot() {
  for (Node& node : nodes_) {
    if (node.parent == kNoJoint) node.parent = size();
  }
  Node root = {"added top"};
  const bool has_room = Extent() < 1000;  // For a hundred times its lengths.
  root.model.linear() = RandomQuarterTurns() * (has_room && RandomBelow(2) == 0 ? 0.01 : 1);
  nodes_.push_back(root);
  return *this;
}

Reimport& Reimport::AddPivots() {
  for (const int j : Indices(size())) {
    for (const char* kind : {"Translation", "PreRotation"}) {
      if (size() == kMaxJoints) break;
      const int parent = std::exchange(nodes_[j].parent, size());
      Node pivot = {absl::StrCat(nodes_[j].name, "_$AssimpFbx$_", kind), parent};
      if (parent != kNoJoint) pivot.model = nodes_[parent].model;
      pivot.model.translation() = nodes_[j].model.translation();
      nodes_.push_back(pivot);
    }
  }
  return *this;
}

Reimport& Reimport::TurnBoneAxes() {
  for (int j = 0; j < size(); ++j) {
    if (CanTurn(j)) nodes_[j].model.linear() *= RandomTurn();
  }
  return *this;
}

Reimport& Reimport::SwapBoneAxes() {
  for (int j = 0; j < size(); ++j) {
    if (!CanTurn(j)) continue;
    nodes_[j].model.linear() *= RandomQuarterTurns() / nodes_[j].model.linear().col(0).norm();
  }
  return *this;
}

Reimport& Reimport::ChangeUnits() {
  const double factor = std::array{100.0, 0.01, 39.37}[RandomBelow(3)];
  Move(PreciseAffine(Eigen::Scaling(factor)));
  for (Node& node : nodes_) node.model.linear() /= factor;
  return *this;
}

Reimport& Reimport::Turn() {
  PreciseAffine by(RandomBelow(2) == 0 ? RandomQuarterTurns() : RandomTurn());
  by.translation() = nodes_[RandomBelow(size())].model.translation();
  Move(by);
  return *this;
}

Reimport& Reimport::LoseDigits() {
  const double step = 2e-5 * Extent();
  for (Node& node : nodes_) {
    node.model.translation() = (node.model.translation() / step).array().round() * step;
  }
  return *this;
}

double Reimport::Extent() const {
  Eigen::AlignedBox3d bounds;
  for (const Node& node : nodes_) bounds.extend(node.model.translation());
  return bounds.diagonal().norm();
}

double Reimport::Random() { return RandomShare(seed_, draws_++); }

Eigen::Matrix3d Reimport::RandomTurn() {
  Eigen::Quaterniond turn;
  for (double& part : turn.coeffs()) part = Random() - 0.5;
  return turn.normalized().toRotationMatrix();
}

Eigen::Matrix3d Reimport::RandomQuarterTurns() {
  Eigen::Matrix3d turn = Eigen::Matrix3d::Identity();
  for (int axis = 0; axis < 3; ++axis) {
    turn *= Eigen::AngleAxisd(RandomBelow(4) * std::numbers::pi / 2, Point::Unit(axis)).matrix();
  }
  return turn;
}

std::vector<int> Reimport::Shuffled(std::vector<int> joints) {
  for (int i = 1; i < std::ssize(joints); ++i) std::swap(joints[i], joints[RandomBelow(i + 1)]);
  return joints;
}

int Reimport::CountChildren(int joint) const {
  return static_cast<int>(std::ranges::count(nodes_, joint, &Node::parent));
}

std::vector<int> Reimport::JointsAlone() const {
  const double near = 1e-3 * Extent();
  std::vector<int> joints = Indices(size());
  std::erase_if(joints, [&](int j) {
    return std::ranges::count_if(nodes_, [&](const Node& node) {
             const Point gap = node.model.translation() - nodes_[j].model.translation();
             return node.parent == nodes_[j].parent && gap.norm() < near;
           }) > 1;
  });
  return joints;
}

// No local transform holds a turn under an uneven scale.
bool Reimport::CanTurn(int joint) const {
  const int parent = nodes_[joint].parent;
  return IsEven(nodes_[joint].model) && (parent == kNoJoint || IsEven(nodes_[parent].model));
}

void Reimport::Move(const PreciseAffine& by) {
  for (Node& node : nodes_) {
    node.model = by * node.model;
    for (Point& point : node.skin) point = by * point;
  }
}

void Reimport::Keep(const std::vector<int>& joints) {
  std::vector<int> new_index(size(), kNoJoint);
  for (int i = 0; const int j : joints) new_index[j] = i++;
  std::vector<Node> kept;
  for (const int j : joints) {
    int above = nodes_[j].parent;
    while (above != kNoJoint && new_index[above] == kNoJoint) above = nodes_[above].parent;
    kept.push_back(nodes_[j]);
    kept.back().parent = above == kNoJoint ? kNoJoint : new_index[above];
  }
  nodes_ = std::move(kept);
}

void Reimport::DropIf(const std::function<bool(int)>& is_dropped) {
  std::vector<int> joints = Indices(size());
  std::erase_if(joints, is_dropped);
  Keep(joints);
}

}  // namespace footfall
