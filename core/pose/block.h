// Sixteen creatures of one rig, as the Pose half sees them. Everything is in the root's frame and
// the skeleton's units. Bends are turns about their own direction, by their length in radians.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/boxed.h"
#include "core/math/rows.h"
#include "core/rig/pose_rig.h"

namespace footfall {

struct LegGoals {
  Row3 hip;  // On a trunk that does not bend.
  Row3 ankle;
  Row4 foot;
  Row4 toe;
  Row4 facing;   // The leg's plane, before it swings to the ankle.
  Row freedom;   // 0 for a foot that must be reached, up to 1 for one that may fall short and curl.
  Row taken;     // From 0 to 1, how far controls have taken the leg from the gait,
  Row pulls;     // and how far its IK control pulls on the body.
  Row anchored;  // How far a clip's leg is bent to `ankle`.
};

inline constexpr int16_t kNoTarget = -1;

// A control that some creature of the block holds. In the other lanes its weights are zero.
struct ControlTargetRows {
  int control = 0;
  FrameRows target;
  Row position_weight;
  Row rotation_weight;
  Row flat_hand;  // How far an arm's IK control straightens the fingers.
};

// How the root moved in this tick.
struct RootDeltaRows {
  Row3 moved;
  Row turn_sin;
  Row turn_cos;
  Row beats;  // The tick's length.
  Row age;    // 0 at a cut, and 1 in the tick after, when the springs first know their speed.
};

// The mass at a bone's tip. It is the only state that Pose keeps from tick to tick.
struct SpringRows {
  Row3 goal;
  Row3 offset;    // From the goal.
  Row3 velocity;  // For each radian of the spring's phase.
};

inline constexpr std::array kSpringState = {&SpringRows::goal, &SpringRows::offset,
                                            &SpringRows::velocity};

// A bone's frame against its carrier, which takes the place of the creature's own by its weight.
struct BaseRows {
  FrameRows frame;
  Row weight;
};

// A bone's frame against its carrier as the game has it, which has the last word by its weight.
struct HandedRows {
  FrameRows frame;
  Row weight;
  Row4 posed;  // The bone's turn in the last tick.
};

// The push on the tip of each of a bone's own axes, whose torques turn it.
using FlinchRows = std::array<Row3, 3>;

// The ground from the hind feet backwards.
struct GroundBehindRows {
  Row height;
  Row slope;
};

// The points whose dot product with `normal` is `offset`. With no normal, there is none.
struct PlaneRows {
  Row3 normal;
  Row offset;
};

// Each share is from 0 to 1.
struct GroundContactRows {
  PlaneRows ahead;   // For the neck and the arms,
  PlaneRows behind;  // and for the rest.
  Row rests;         // The trunk and the legs keep out of the ground,
  Row settles;       // and the trunk comes down to it.
  Row limp_neck;
  Row limp_arms;
};

struct MouthRows {
  Row3 target;
  Row weight;
  Row most_shift;  // Of the trunk, for what the neck cannot do.
};

// Rows that few blocks need. They are all zeros in the lanes that have not written them.
template <typename Rows>
class OptionalRows {
 public:
  const Rows* get() const { return used_ ? &*rows_ : nullptr; }
  Rows& Use() {
    if (!std::exchange(used_, true)) rows_.Edit() = {};
    return rows_.Edit();
  }
  void Clear() { used_ = false; }
  const Boxed<Rows>& memory() const { return rows_; }

 private:
  bool used_ = false;
  Boxed<Rows> rows_;
};

// What Decide asks for.
struct Goals {
  Row3 hips;  // Their mean. Without legs, the body's position.
  Row4 body;
  Row3 spine_bend;
  Row3 neck_bend;
  Row3 tail_base_bend;
  Row3 tail_tip_bend;
  Row arm_swing_rad;  // The left arm's, backwards.
  Row arm_raise_rad;  // Of both, forwards.
  Row arm_spread_rad;
  Row elbow_flex_rad;
  Row fist;  // From 0 to 1.
  GroundBehindRows ground_behind;
  Row3 gaze_target;
  Row3 eye_target;
  RootDeltaRows root_delta;
  Row floor;            // The height of the highest foot's ground.
  Row3 shoulder_shift;  // Of their effectors, from where the bends have put them.
  Row3 head_shift;
  std::span<LegGoals> legs;  // On the stack, while the block is being posed.
  Row gaze_hold;  // From 0 to 1, how far a clip that has the head keeps it from the gaze.
  // For each bone, or empty if no creature of the block has any.
  std::vector<BaseRows> base;
  std::vector<FrameRows> added;
  std::vector<HandedRows> handed;
  std::vector<FlinchRows> flinches;  // For the trunk's bones alone.
  OptionalRows<GroundContactRows> ground_contact;
  OptionalRows<MouthRows> mouth;
  OptionalRows<Row> gaze_off;  // From 0 to 1, how far the head is not aimed.
  OptionalRows<Row3> sag;      // How far a tilted body's gravity moves a spring of 1 rad a beat.
  std::vector<ControlTargetRows> control_targets;
  std::vector<int16_t> target_of;  // For each control, an index into `control_targets`.
  std::vector<Row> channels;       // The declared ones.
  // The shares of `Detail`. They are read only if some creature of the block has less than all.
  bool dimmed = false;
  Row secondary_motion;
  Row motion;
  // The body against the caller's root. It is read only if some creature of the block lags.
  bool lags = false;
  FrameRows off_root;
};

// What came of it, for the next Decide.
struct Feedback {
  Row3 head;
  std::vector<Row3> hip_shifts;  // From their goals, before any drop to reach the feet.
  Row missed_by;                 // The farthest that a foot with no freedom is from its goal.
  std::vector<Row3> effectors;   // The targets of the body's own.
  std::vector<FrameRows> control_targets;  // Where each control target's control has ended up.
  std::vector<FrameRows> bones;            // Against their carriers, while any is handed over.
};

struct Block {
  const PoseRig* pose_rig = nullptr;
  Goals goals;
  Feedback feedback;
  std::vector<SpringRows> springs;
  // Local transforms, in the caller's order. Then the scale of each scaled joint, as a position.
  std::vector<FrameRows> joints;
};

}  // namespace footfall
