// The two skeletons of a binding, measured for matching.
#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/rig/rig.h"

namespace footfall::binding {

// A valid skeleton at rest, in its own space.
class RestShape {
 public:
  explicit RestShape(const Skeleton& skeleton);

  int size() const { return skeleton_.size(); }
  std::span<const int> parents_first() const { return parents_first_; }
  const std::string& name(int joint) const { return skeleton_.joints[joint].name; }
  int parent(int joint) const { return skeleton_.joints[joint].parent; }
  const Transform& local(int joint) const { return skeleton_.joints[joint].rest_local; }
  const Affine& model(int joint) const { return model_[joint]; }
  Vec3 place(int joint) const { return model_[joint].translation(); }

  bool IsAbove(int ancestor, int joint) const { return under_[ancestor][joint]; }
  int CountUnder(int joint) const { return static_cast<int>(under_[joint].count()); }

  // Joints that are nearer to each other than this are at one place.
  float tolerance() const { return tolerance_; }
  bool IsAt(int joint, const Vec3& point) const {
    return (place(joint) - point).squaredNorm() <= tolerance_ * tolerance_;
  }

  // The nearest ancestor that is at another place, or `kNoJoint`.
  int BoneStart(int joint) const;

  // The nearest ancestor that has a match, or `kNoJoint`.
  int MatchedAbove(int joint, std::span<const int> matches) const;

 private:
  const Skeleton& skeleton_;
  std::vector<int> parents_first_;
  std::vector<Affine> model_;
  std::vector<std::bitset<kMaxJoints>> under_;
  float tolerance_ = 0;
};

// Whether an import of the same model must have one of the rig's joints.
enum class Need : uint8_t {
  kNone,      // A wrapper, a pivot, a helper or a bare leaf.
  kExpected,  // A leaf with skin, which an import may have given to the parent.
  kRequired,
};

struct Imports {
  Imports(const Rig& built, const Skeleton& imported);

  RestShape rig;
  RestShape other;
  // For each of the rig's joints:
  std::span<const JointMotion> motion;
  std::vector<Need> needs;
  std::vector<int> namesakes;  // The import's joint of a like name, or `kNoJoint`.
};

// A joint is above another in both skeletons or in neither.
struct JointMatch {
  // For each of the rig's joints:
  std::vector<int> joints;  // The import's, or `kNoJoint`.
  std::vector<Mat3> axes;   // That joint's axes, in the space of the rig's.

  Affine to_rig = Affine::Identity();  // From the import's space to that of the rig's skeleton.
};

// Whether the columns point the same ways, however long they are.
bool HaveSameAxes(const Mat3& a, const Mat3& b);

// For each of `count` joints, the one that `matches` pairs with it, or `kNoJoint`.
std::vector<int> Inverted(std::span<const int> matches, int count);

}  // namespace footfall::binding
