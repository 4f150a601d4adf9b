// A rig as the Decide half reads it: a few measurements, in the root's frame at rest.
#pragma once

#include <memory>
#include <vector>

#include "core/math/types.h"
#include "core/rig/gait_table.h"
#include "core/rig/hull.h"
#include "core/rig/spec/rig_spec.h"
#include "core/rig/step_rules.h"

namespace footfall {

inline constexpr int kNoLeg = -1;

struct PostureShapes;

// Measured from the middle of the sole, on the ground. A point foot's is all zeros, but for the
// extent of a leg of one bone.
struct Sole {
  Vec3 ankle_m = Vec3::Zero();
  Vec3 heel_m = Vec3::Zero();  // The three pivots of the roll.
  Vec3 ball_m = Vec3::Zero();
  Vec3 toe_m = Vec3::Zero();
  float back_m = 0;  // How far the foot's skin reaches, behind and ahead.
  float front_m = 0;
  float half_width_m = 0;
  float toe_break_rad = 0;      // Zero if the toes do not bend.
  float toe_straightening = 0;  // The share of their bend that they lose in the air.
  // The most that it rolls each way before its skin would sink.
  float max_heel_roll_rad = 0;
  float max_toe_roll_rad = 0;
  float heel_give = 0;  // The share of the heel's skin that follows the shin, if enough to show.
};

struct LegMetrics {
  FootKind kind = FootKind::kPoint;
  Sole sole;
  Vec3 hip_m = Vec3::Zero();
  Vec3 standing_home_m = Vec3::Zero();  // Where the sole belongs at rest,
  Vec3 moving_home_m = Vec3::Zero();    // and in the middle of a stride.
  float length_m = 0;
  float shortest_m = 0;   // From the hip to the ankle, folded as far as it will go.
  float widest_m = 0;     // How far out from under the hip the ankle can be without a lunge.
  bool stretchy = false;  // It spans to its foot, so the body need never come down to it.
  float side = 1;         // 1 on the left and -1 on the right.
  int partner = kNoLeg;
  int rank = 0;            // How many legs of its side are in front of it.
  float frontness = 0.5f;  // From 0 at the hindmost hip to 1 at the foremost. 0.5 on a short body.
  float step_weight = 1;
  float rolling = 0;        // From 0 to 1, how much rolling its foot lengthens a stance.
  float heel_to_toe = 0;    // From 0 to 1, how far it does so as a person's does.
  uint32_t neighbours = 0;  // Bit i is a leg whose foot this one could tread on.
};

// How much shorter than at rest a leg can get.
inline float FoldingRoom(const LegMetrics& leg) {
  return (leg.standing_home_m + leg.sole.ankle_m - leg.hip_m).norm() - leg.shortest_m;
}

struct ArmMetrics {
  Vec3 shoulder_m = Vec3::Zero();
  float length_m = 0;  // From the shoulder to the wrist, along the bones.
  float side = 1;
  Vec3 fingers = Vec3::UnitX();  // The way that the hand points,
  Vec3 palm = -Vec3::UnitY();    // and the way that its palm faces.
  float palm_m = 0;              // From the wrist to the palm's skin, that way.
};

struct BodyMetrics {
  std::vector<LegMetrics> legs;
  std::vector<ArmMetrics> arms;
  std::shared_ptr<const GaitTable> gaits;
  Hull hull;
  int ranks = 0;               // Legs on the side that has most.
  float leg_m = 0;             // The mean length: the unit of every default.
  float froude_height_m = 0;   // The h of v²/(g·h).
  float travel_m = 0;          // How far the body can pass over a planted foot.
  Vec3 hips_m = Vec3::Zero();  // Their mean.
  Vec3 head_m = Vec3::Zero();
  float top_m = 0;           // The height of its highest skin.
  float wheelbase_m = 0;     // From the hindmost hip to the foremost. Zero on a short body.
  float extent = 0;          // 0 with the feet under the hips, and 1 with them out to the sides.
  float spine_lever = 0;     // The share of the spine's bend by which the line of the hips turns.
  float tail_droop_rad = 0;  // How far a tail that is modelled straight out hangs at ease.
  float trailing_m = 1;      // How far its tails and wings reach behind its hind feet.
  bool upright = false;      // Whether the trunk stands on the hips, as a person's does.

  StepRules steps;
  float touch_trail_m = 0;
  float turn_radius_m = 0;  // Of a long body, which cannot turn on the spot.
  std::shared_ptr<const PostureShapes> postures;
};

// The bends with which a tail hangs from its base.
struct TailCarry {
  float base_rad;
  float tip_rad;
  float raised_rad;  // The posture's, at the base.
};

// One that can droop only a little, for the floor, curls out again.
inline TailCarry TailCarryOf(const BodyMetrics& body) {
  const float droop_rad = body.tail_droop_rad;
  return {-3.3f * droop_rad, droop_rad * (1.6f - 2 * droop_rad), 3 * body.gaits->posture.tail_rad};
}

}  // namespace footfall
