// How a kind of body moves, as data. Speeds are Froude numbers, v²/(g·h), at which animals of all
// sizes move alike. A beat is sqrt(h/g).
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/rig/gait.h"
#include "core/rig/spec/rig_spec.h"

namespace footfall {

// A value that goes straight from `slow` to `fast` between two Froude numbers.
struct BySpeed {
  float slow = 0;
  float fast = slow;
  float from_froude = 0;
  float to_froude = 1;
};

struct GaitRow {
  GaitKind kind = GaitKind::kWalk;
  float from_froude = 0;  // It takes over from the rows above at this speed.
  float stride = 2.3f;    // In units of h·Fr^0.3, as in Alexander's rule.
  BySpeed duty;           // The share of a cycle that a foot is down, given room for its stride.
  BySpeed least_duty;     // Short of room, the duty falls to this before the cycle quickens.
  float bounce = 0;       // 0 for a body that vaults over its legs, 1 for one that springs on them.
  float eases_duty = 1;   // 1 if a walk may change its duty to keep its swings of a natural length.
  float longest_cycle_beats = 4.3f;
  std::array<float, kMaxLegs> footfalls = {};  // When each leg lands, in cycles.
};

// A value that goes from one to the other with a row's `bounce`.
struct ByBounce {
  float walking = 0;
  float running = walking;
};

struct StrideTuning {
  ByBounce travel = {1};           // A factor on how far the body may pass over a foot.
  float quickest_swing_beats = 1;  // Lower snaps a hurried foot. Higher drags the others.
  float reach = 0.988f;            // Of a leg's length. Any straighter, and the knee snaps.
  float landing_haste = 0.2f;      // Higher bends the knee more as a foot lands.
  float held_drop = 0.8f;          // The share of a step's dip that is kept until the next.
  float ground_pitch = 1;          // How far the trunk lies along a slope.
  // Shares of the hips' height by which a body on the move rides lower.
  ByBounce crouch = {0.012f, 0.032f};
  float downhill_crouch = 0.2f;  // For each unit of slope.
};

// The size of each curve that the steps drive. Rises are shares of the hips' height, and turns are
// radians for each unit of a girdle's signal.
struct TrunkCurves {
  ByBounce rise;         // Over the stance leg. A runner is lowest there.
  float front_lag = 0;   // In cycles, by which the shoulders of a long body rise after their legs.
  float gallop_dip = 0;  // Of an end whose feet are down together.
  float limp_dip = 0.06f;
  float slow_sway_legs = 0;
  float fast_sway_legs = 0;
  ByBounce pelvis_twist;
  ByBounce pelvis_roll;
  ByBounce shoulder_twist;
  float shoulder_roll = 0;
  float blade_slide = 0;  // The share of a front foot's travel that its shoulder blade makes.
  float back_arch = 0;    // As a gallop gathers the legs.
  float back_weave = 0;   // With a walk.
  float path_bend = 0;    // How far the back lies along a turn.
  float neck_nod = 0;
  float neck_lowering = 0;  // With speed, and under a roof.
  float tail_wag = 0.5f;
  ByBounce arm_swing = {0.3f, 0.42f};
  float feet = 1;  // A factor on their roll and their curl.
  float follow_through = 1;
  float weight = 0;  // A factor on the dip after a plant, which a creature's size adds to.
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

// As in `PostureSpec`.
struct EasyPosture {
  float height = 1;
  float lean_rad = 0;
  float neck_rad = 0;
  float tail_rad = 0;
  float elbow_rad = 0;
};

// Most members are as in `GaitSpec`, with its preset applied.
struct GaitTable {
  std::vector<GaitRow> rows;  // Slowest first. There is at least one.
  // Its gait goes by the speed of its feet, so that it changes in a turn on the spot too.
  bool paces_by_feet = false;
  StrideTuning stride;
  TrunkCurves curves;
  LeanTuning lean;
  EasyPosture posture;
  float stride_scale = 1;
  float lift = 1;
  float bob = 1;
  float idle = 1;
  float variety = 1;
  float root_smoothing = 1;
  uint32_t seed = 0;
};

// All that idles or varies repeats after this long.
inline constexpr float kLifeCycleBeats = 64;

inline constexpr int kNoGaitRow = -1;
inline constexpr int kRotaryGallopRow = 3;

// The first row that a gait means, in a table that may have other names for it or fewer rows.
constexpr int RowOf(Gait gait) {
  constexpr int kRows[] = {kNoGaitRow, 0, 1, 1, 2, 0, 1, 2};
  return kRows[static_cast<int>(gait)];
}

// As a pose reports it.
constexpr Gait GaitOf(GaitKind kind) {
  constexpr Gait kGaits[] = {Gait::kWalk,   Gait::kRun,  Gait::kTrot,   Gait::kGallop,
                             Gait::kGallop, Gait::kWave, Gait::kRipple, Gait::kTripod};
  return kGaits[static_cast<int>(kind)];
}

}  // namespace footfall
