// A rig as the Pose half reads it: only the joints that move, called bones, in plain floats.
//
// Every bone has the root's axes at rest, whatever axes its joint has, so a bone's rotation is
// its turn away from the rest pose. A bone is carried by the bone that anatomy says, which need
// not be its parent in the file. Lengths are in the skeleton's units.
#pragma once

#include <array>
#include <vector>

#include "core/ik/chains.h"
#include "core/math/rows.h"

namespace footfall {

inline constexpr int kNoBone = -1;
inline constexpr int kMaxBones = 512;

// How a bone's frame becomes its joint's local transform.
struct BoneOutput {
  int joint = 0;
  int parent = kNoBone;  // The nearest bone above the joint in the file.
  Float4 before;         // local = before * (turn relative to the parent) * after
  Float4 after;
  bool translates = false;
  Float3 origin;                   // Of the joint's parent, from `parent`.
  std::array<Float3, 3> to_local;  // Rows of the map into the space of the joint's parent.
};

// A bone that takes a share of a bend.
struct BendLink {
  int bone = 0;
  float share = 0;
  float along = 0;  // From 0 at the chain's base to 1 at its tip.
};

struct ArmFigure {
  int shoulder = 0;
  int elbow = 0;
  Float4 shoulder_hang;  // From the rest pose to the pose at ease.
  Float4 elbow_hang;
  Float3 elbow_axis;
  float swing = 0;  // Its share of the arms' swing, negative on the right.
  float flex = 0;
};

// A joint that is always posed the same, but not as it rests.
struct RelaxedJoint {
  int joint = 0;
  Float4 rotation;
};

struct LegFigure {
  struct Twist {
    int bone = 0;
    int segment = 0;
    float share = 0;  // Of the twist from its segment to the next.
  };

  Limb limb;
  int carrier = 0;
  Float3 hip;  // From the carrier.
  std::array<int, kMaxLimbSegments> segments = {};
  std::vector<int> feet;   // The ankle and a detached foot, where there are any.
  bool lies_flat = false;  // Whether they lie with the ground, or go on from the last segment.
  int toe = kNoBone;
  float widest = 0;  // The body does not drop for a foot that is farther out than this.
  Float3 end;        // The limb's, at rest.
  std::vector<Twist> twists;
};

struct Figure {
  // The trunk's bones come first, each after its carrier, and the body is bone 0. The legs' follow.
  std::vector<int> trunk_carriers;
  std::vector<Float3> trunk_offsets;  // From the carrier.
  std::vector<Float3> rest_positions;
  std::vector<BoneOutput> outputs;

  std::vector<BendLink> spine;
  std::vector<BendLink> neck;
  std::vector<BendLink> tails;
  std::vector<AimLink> gaze;  // The head first. Empty without one.
  std::vector<ArmFigure> arms;
  std::vector<LegFigure> legs;
  std::vector<RelaxedJoint> relaxed;
  // The joint above the body from which loose feet hang. Their skin often follows it a little, so
  // it keeps to their ground when the root jumps at a stair.
  int floor = kNoBone;
};

}  // namespace footfall
