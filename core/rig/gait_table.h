// How a kind of body moves, as data. Speeds are Froude numbers, v²/(g·h), at which animals of all
// sizes move alike. A beat is sqrt(h/g).
#pragma once

#include <vector>

#include "core/rig/gait.h"

namespace footfall {

// A value that goes straight from `slow` to `fast` between two Froude numbers.
struct BySpeed {
  float slow = 0;
  float fast = slow;
  float from_froude = 0;
  float to_froude = 1;
};

struct GaitRow {
  Gait gait = Gait::kWalk;
  float from_froude = 0;  // It takes over from the row above at this speed.
  BySpeed duty;           // The share of a cycle that a foot is down, given room for its stride.
  BySpeed least_duty;     // Short of room, the duty falls to this before the cycle quickens.
  float bounce = 0;       // 0 for a body that vaults over its legs, 1 for one that springs on them.
  // The footfall order, in cycles. The hindmost left foot lands first.
  float rank_lag = 0.5f;  // Of each foot after the one behind it,
  float side_lag = 0.5f;  // and of the right side after the left.
  float longest_cycle_beats = 4.3f;
};

struct StrideTuning {
  float running_travel = 1;        // A factor on how far the body may pass over a foot.
  float quickest_swing_beats = 1;  // Lower snaps a hurried foot. Higher drags the others.
  float landing_haste = 0.2f;      // Higher bends the knee more as a foot lands.
  float held_drop = 0.8f;          // The share of a step's dip that is kept until the next.
  float ground_pitch = 1;          // How far the trunk lies along a slope.
};

// The size of each curve that the steps drive. Rises are shares of the hips' height, and turns are
// radians for each unit of a girdle's signal.
struct TrunkCurves {
  float walking_rise = 0;  // Over the stance leg. A runner is lowest there.
  float running_rise = 0;
  float gallop_dip = 0.055f;
  float limp_dip = 0.06f;
  float slow_sway_legs = 0;
  float fast_sway_legs = 0;
  float pelvis_twist = 0;
  float pelvis_roll = 0;
  float shoulder_twist = 0;
  float shoulder_roll = 0;
  float back_arch = 0;   // As a gallop gathers the legs.
  float back_weave = 0;  // With a walk.
  float path_bend = 0;   // How far the back lies along a turn.
  float neck_nod = 0;
  float neck_lowering = 0;  // With speed, and under a roof.
  float tail_wag = 0.3f;
  float walking_arm_swing = 0.42f;
  float running_arm_swing = 0.55f;
};

// Radians forwards for each unit of what causes them.
struct LeanTuning {
  float acceleration = 0;  // In g.
  float speed = 0;         // The root of the Froude number.
  float uphill = 0;
  float crouch = 0;  // As a share of the hips' height.
  float most_rad = 1;
  float leap_arc = 0;  // How far a long body follows the arc of a leap.
};

struct GaitTable {
  std::vector<GaitRow> rows;  // Slowest first. There is at least one.
  // Its gait goes by the speed of its feet, so that it changes in a turn on the spot too.
  bool paces_by_feet = false;
  StrideTuning stride;
  TrunkCurves curves;
  LeanTuning lean;
};

inline constexpr int kNoGaitRow = -1;

// The row that a gait means, in a table that may have other names for it or fewer rows.
constexpr int RowOf(Gait gait) {
  constexpr int kRows[] = {kNoGaitRow, 0, 1, 1, 2, 0, 1, 2};
  return kRows[static_cast<int>(gait)];
}

}  // namespace footfall
