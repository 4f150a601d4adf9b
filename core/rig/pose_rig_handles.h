// What a caller can take hold of in a pose rig, and the rules that it must then keep, as the Pose
// half reads them. Controls and channels are indices into the rig's lists.
#pragma once

#include <optional>
#include <vector>

#include "core/math/rows.h"
#include "core/rig/body_tree.h"

namespace footfall {

// A point that a bone carries.
struct BonePoint {
  int bone = 0;
  Float3 point;
};

// One of the body's own effectors. Its target is where it is, plus shares of the goals' shifts.
struct TrunkEffector {
  BonePoint at;
  float position_weight = 0;
  float rotation_weight = 0;
  float shoulder_share = 0;
  float head_share = 0;
};

struct DeclaredEffector {
  int control = 0;
  int bone = 0;
  int foot_of = -1;  // The leg whose foot it takes over, if any.
};

struct BoneLimit {
  int bone = 0;
  TurnLimit limit;
};

// Effectors are numbered in this order: one for each leg, the trunk's, and the declared ones.
struct FullBodyRig {
  std::vector<TrunkEffector> trunk;
  std::vector<DeclaredEffector> declared;
  std::vector<BodyTree> passes;
  int iterations = 0;
  std::vector<BoneLimit> limits;  // Those that the spec declares, ordered by bone.
};

// An arm or a leg, as its IK and pole controls see it: two chords, which meet at the knee.
struct LimbRig {
  int ik = 0;
  int pole = 0;
  int upper = 0;
  int knee = 0;
  BonePoint end;
  int hand = -1;          // The bone that takes the IK control's rotation.
  Float3 knee_direction;  // In the upper bone's axes, for when the limb is straight.
  float pole_distance = 0;
  bool stretchy = false;  // Then it has no knee and no pole, and its end is the hand.
  bool kneeless = false;  // Then it has neither, and slides up through its hip to get shorter.
};

struct ReachRig {
  int control = 0;
  std::vector<int> bones;
  Float3 bow;  // In the first bone's axes.
  int iterations = 0;
  std::optional<Float4> end_rotation;
  bool before_legs = false;  // It starts in the trunk, and does not go down a leg.
};

struct ConstraintRig {
  enum class Kind { kAim, kCopy, kDriveByJoint, kDriveByChannel, kOverflow };

  Kind kind = Kind::kAim;
  int bone = 0;
  int source = 0;  // A bone, or an index into the declared channels.
  float weight = 1;
  Float3 axis;
  Float3 source_axis;
  float gain = 1;  // Radians for each radian of a joint, or for each unit of a channel.
  float offset_rad = 0;
  float min_rad = 0;
  float max_rad = 0;
};

struct PoseRigHandles {
  FullBodyRig full_body;
  std::vector<int> fk;                    // For each bone, its control or -1.
  std::vector<std::vector<int>> holders;  // For each bone, the controls that keep it from swinging.
  std::vector<BonePoint> anchors;         // For each control, where it rides.
  std::vector<LimbRig> legs;
  std::vector<LimbRig> arms;  // One for each of the pose rig's.
  std::vector<ReachRig> reaches;
  std::vector<ConstraintRig> constraints;  // Each after those that it depends on.
};

}  // namespace footfall
