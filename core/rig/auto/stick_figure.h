// A skeleton reduced to what auto-rigging may rely on: places, skin and the tree. Bone axes and
// the caller's joint order are gone.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/skeleton/skeleton.h"

namespace footfall::auto_rig {

// Joints of a figure, each under the one before.
using JointPath = std::vector<int>;

// A creature's own axes, in the skeleton's space.
struct BodyAxes {
  Vec3 up = Vec3::UnitY();
  Vec3 forward = Vec3::UnitZ();

  Vec3 left() const { return up.cross(forward); }
};

struct StickJoint {
  std::string name;
  std::vector<std::string> words;  // Of the name, in lower case.
  int parent = kNoJoint;
  int depth = 0;
  int end = 0;                // One past the last joint under this one.
  std::vector<int> children;  // The one that leads furthest through the flesh is first.
  Vec3 place;
  std::vector<Vec3> skin;
  // Of this joint together with those under it.
  Vec3 centroid;
  float reach = 0;       // Along the bones of the main path.
  bool fleshed = false;  // Some skin follows it, so it is no mere helper.
};

// Joints are numbered depth first, in an order that only the geometry decides.
class StickFigure {
 public:
  explicit StickFigure(const Skeleton& skeleton);

  const StickJoint& operator[](int joint) const { return joints_[joint]; }
  int size() const { return static_cast<int>(joints_.size()); }
  const std::vector<int>& roots() const { return roots_; }
  // The diagonal of the box around the joints.
  float span() const { return span_; }
  // Whether skin covers the body, and not only the soles, so that a bare joint is a helper.
  bool skinned() const { return skinned_; }
  bool IsHelper(int joint) const { return skinned_ && !joints_[joint].fleshed; }

  int Find(std::string_view name) const;  // kNoJoint if there is none.
  bool IsUnder(int joint, int top) const { return top <= joint && joint < joints_[top].end; }
  int CommonAncestor(int a, int b) const;  // kNoJoint if their roots differ.
  JointPath MainPath(int top) const;       // From `top` through each first child.
  JointPath PathTo(int joint) const;       // From its root.

  Vec3 Between(int from, int to) const { return joints_[to].place - joints_[from].place; }
  float Length(std::span<const int> path) const;
  // Whether two paths have as many bones, of the same lengths, whatever their pose.
  bool HaveSameBones(std::span<const int> a, std::span<const int> b) const;
  // The angle by which a path through three joints leaves a straight line.
  float BendDeg(int before, int joint, int after) const;
  // The greatest extent along `direction` of a joint, those under it, and their skin.
  float Furthest(int top, const Vec3& direction) const;
  // Whether the name holds one of these words. Digits, punctuation and capitals part words.
  bool IsCalled(int joint, std::initializer_list<std::string_view> words) const;

 private:
  std::vector<StickJoint> joints_;
  std::vector<int> roots_;
  float span_ = 0;
  bool skinned_ = false;
};

}  // namespace footfall::auto_rig
