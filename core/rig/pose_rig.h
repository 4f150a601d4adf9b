// A rig as the Pose half reads it: a bone for each joint, in plain floats.
//
// Every bone has the root's axes at rest, whatever axes its joint has, so a bone's rotation is
// its turn away from the rest pose. A bone is carried by the bone that anatomy says, which need
// not be its parent in the file. Lengths are in the skeleton's units.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core/math/rows.h"
#include "core/rig/ik_chains.h"
#include "core/rig/pose_rig_contact.h"
#include "core/rig/pose_rig_handles.h"

namespace footfall {

inline constexpr int kNoBone = -1;

// How a bone's frame becomes its joint's local transform.
struct BoneOutput {
  int joint = 0;
  int parent = kNoBone;  // The bone that the file hangs it from.
  Float4 into_parent;    // From the root's axes to those of the joint's parent, at rest.
  Float4 rest;           // The joint's local rotation.
  bool translates = false;
  Float3 origin;                   // Of the joint's parent, from `parent`.
  std::array<Float3, 3> to_local;  // Rows of the map into the space of the joint's parent.
};

// A bone that takes a share of a bend.
struct BendLink {
  int bone = 0;
  float share = 0;
  float along = 0;              // From 0 at the chain's base to 1 at its tip.
  Float3 sideways = {0, 1, 0};  // The axis that swings it from side to side.
};

// A bone of an ear or a tail.
struct SpringLink {
  int bone = 0;
  int above = -1;  // The nearest link that carries it.
  Float3 tip;      // From the bone.
  float rad_per_beat = 0;
  float damping = 0;
  float give = 0;  // Turns the cross product of the tip and its mass's offset into limits.
  float limit_rad = 0;
};

// How a bone is turned at ease, before anything bends it.
struct EasyTurn {
  int bone = 0;
  Float4 turn;
};

// The end of a bone of a tail, or the edge of a wing, which must keep out of the ground.
struct TrailingPoint {
  int bone = 0;
  Float3 offset;
  float radius = 0;
};

struct EyeCone {
  float sin = 0;
  float cos = 1;
};

struct ArmRig {
  struct Finger {
    int bone = 0;
    Float4 curl;  // At ease,
    Float4 fist;  // and in a run.
  };

  int shoulder = 0;
  int elbow = 0;
  int wrist = 0;
  Float4 shoulder_hang;  // From the rest pose to the pose at ease.
  Float4 elbow_hang;
  Float3 elbow_axis;
  float swing = 0;  // Its share of the arms' swing, negative on the right.
  float flex = 0;
  bool folded = false;  // It is a wing, which trails.
  std::vector<Finger> fingers;
};

inline constexpr float kLeastStretch = 0.05f;
inline constexpr float kMostStretch = 4;
inline constexpr float kMostRetraction = 0.5f;  // Of a kneeless leg, into the body.

// A stretchy bone is `across + along * stretch`, and its joint's scale likewise.
struct Stretch {
  Float3 along;
  Float3 across;
  Float3 scale_along;
  Float3 scale_across;
  int row = 0;  // Of the block's joints.
};

struct LegRig {
  struct Twist {
    int bone = 0;
    int segment = 0;
    float share = 0;  // Of the twist from its segment to the next.
  };

  Limb limb;
  int carrier = 0;
  Float3 hip;  // From the carrier.
  std::array<int, kMaxLimbSegments> segments = {};
  int foot = kNoBone;  // It lies with the ground. A point foot has none.
  int toe = kNoBone;
  int detached = kNoBone;  // It has the sole's skin, and a clip may turn it apart from `foot`.
  float widest = 0;        // The body does not drop for a foot that is farther out than this.

  // If its carrier is a shoulder blade: that bone's turn for each unit that the ankle is ahead.
  Float3 blade_turn;
  bool has_blade = false;
  float rest_ankle_z = 0;

  std::vector<Twist> twists;
  bool stretchy = false;  // Then it has one segment, and always a foot.
  Stretch stretch;
  // Then it has one segment, which shortens by sliding up through its hip.
  bool kneeless = false;
  Float3 stump;  // Without a foot, half the level extent of the end that it rocks on.
  std::vector<Float3> tip_corners;  // From the end of a blunt leg that has a knee and no foot.
};

// A bone under a scale that differs between axes, which would stretch it as it turned.
struct ShearedBone {
  int bone = 0;
  int above = -1;  // The entry of the bone that the file hangs it from, if that has one.
  Float3 along;    // This direction of the bone is kept true,
  Float3 across;   // and the plane that it makes with this one.
  std::array<Float3, 3> from_local;  // Rows of the inverse of its output's `to_local`.
  // If its leg stands on it: the entry that moves the whole leg, to keep this point true too.
  int leg_top = -1;
  Float3 contact;
};

struct PoseRig {
  int size() const { return static_cast<int>(carriers.size()); }

  // Legs keep to their feet, so of a leg only the toes and what hangs from it take added layers.
  bool TakesLayers(int bone) const {
    return bone < trunk_end || bone >= legs_end || std::ranges::count(legs, bone, &LegRig::toe) > 0;
  }

  // Each bone comes after its carrier. The body is bone 0, and the rest of the trunk follows: all
  // that moves apart from the legs, and all between. Then come the legs, and then the extras, such
  // as fingers, which only a caller moves.
  int trunk_end = 0;
  int legs_end = 0;
  std::vector<int> carriers;    // kNoBone for the root.
  std::vector<Float3> offsets;  // From the carrier.
  std::vector<Float3> rest_positions;
  std::vector<BoneOutput> outputs;

  std::vector<BendLink> spine;
  std::vector<BendLink> neck;
  std::vector<BendLink> tails;
  std::vector<AimLink> gaze;  // The head first. Empty without one.
  std::vector<int> eyes;
  EyeCone eye_cone;
  std::vector<std::vector<int>> ears;
  std::vector<SpringLink> springs;  // In the order of their bones.
  std::vector<ArmRig> arms;
  std::vector<LegRig> legs;
  std::vector<EasyTurn> easy_turns;     // But for those that `arms` has.
  std::vector<TrailingPoint> trailing;  // Each after those that carry it.
  float hind_z = 0;                     // Of the hindmost hip.
  float clearance_ease = 0;             // The height over which a trailing point meets the ground.
  std::vector<ShearedBone> sheared;     // Each after the one above it.

  // The joint above the body from which loose feet hang. Their skin often follows it a little, so
  // it keeps to their ground when the root jumps at a stair.
  int floor = kNoBone;
  PoseRigHandles handles;
  ContactRig contact;
};

}  // namespace footfall
