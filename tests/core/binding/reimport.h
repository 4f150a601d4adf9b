// A skeleton as another importer would have it, with the truth about where its joints came from.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "client/assets/precise_affine.h"
#include "core/skeleton/skeleton.h"

namespace footfall {

class Reimport {
 public:
  Reimport(const Skeleton& original, uint64_t seed);

  // Its skin points are the original's, in the same order.
  Skeleton Build() const;
  // The original's joint, or `kNoJoint` for an added one.
  int SourceOf(int joint) const { return nodes_[joint].source; }

  // As an importer does: another prefix, punctuation and case.
  Reimport& MangleNames();
  // Each joint gets a name that says nothing, unless it shares its place with a sibling.
  Reimport& ReplaceNames();
  Reimport& ReplaceEveryName();
  // The same joints as `ReplaceNames` get each other's names.
  Reimport& ShuffleNames();
  Reimport& Reorder();
  Reimport& DropBareLeaves();
  // Top joints without skin, down to the first that has several children.
  Reimport& DropWrappers();
  Reimport& Drop(const std::string& name);
  Reimport& AddEndLeaves();
  Reimport& AddRoot();
  // As Assimp does: two more joints above each, at its place.
  Reimport& AddPivots();
  Reimport& TurnBoneAxes();
  // Blender's way: quarter turns, and no scale on any bone.
  Reimport& SwapBoneAxes();
  Reimport& ChangeUnits();
  // It lies another way, at another place.
  Reimport& Turn();
  // As a text format does.
  Reimport& LoseDigits();

 private:
  struct Node {
    std::string name;
    int parent = kNoJoint;
    int source = kNoJoint;
    PreciseAffine model = PreciseAffine::Identity();
    std::vector<Point> skin;  // In the skeleton's space.
  };

  int size() const { return static_cast<int>(nodes_.size()); }
  double Extent() const;
  double Random();
  int RandomBelow(int count) { return static_cast<int>(Random() * count); }
  Eigen::Matrix3d RandomTurn();
  Eigen::Matrix3d RandomQuarterTurns();
  std::vector<int> Shuffled(std::vector<int> joints);
  int CountChildren(int joint) const;
  std::vector<int> JointsAlone() const;
  bool CanTurn(int joint) const;
  void Move(const PreciseAffine& by);
  void Keep(const std::vector<int>& joints);
  void DropIf(const std::function<bool(int)>& is_dropped);

  std::vector<Node> nodes_;
  uint64_t seed_;
  uint64_t draws_ = 0;
};

}  // namespace footfall
