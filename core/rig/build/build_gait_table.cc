#include "core/rig/build/build_gait_table.h"

#include <algorithm>

namespace footfall {
namespace {

GaitTable TwoLeggedGaits(bool upright) {
  const float hips = upright ? 1 : 0.6f;
  const float lean = upright ? 1 : 0.5f;
  return {
      .rows = {{.gait = Gait::kWalk, .duty = {0.66f, 0.58f, 0, 0.36f}, .least_duty = {0.56f}},
               {.gait = Gait::kRun,
                .from_froude = 0.5f,
                .duty = {0.42f, 0.3f, 0.6f, 2.3f},
                .least_duty = {0.16f},
                .bounce = 1}},
      .stride = {.running_travel = 0.9f,
                 .quickest_swing_beats = 0.75f,
                 .landing_haste = 0.1f,
                 .held_drop = 0.4f,
                 .ground_pitch = 0},
      // The pelvis turns with the legs, and the shoulders against them.
      .curves = {.walking_rise = 0.018f,
                 .running_rise = -0.04f,
                 .slow_sway_legs = 0.035f,
                 .fast_sway_legs = 0.008f,
                 .pelvis_twist = -0.12f * hips,
                 .pelvis_roll = 0.05f * hips,
                 .shoulder_twist = 0.09f,
                 .shoulder_roll = -0.01f,
                 .path_bend = 1},
      .lean = {.acceleration = 0.35f * lean,
               .speed = 0.12f * lean,
               .uphill = 0.25f * lean,
               .crouch = upright ? 0.9f : 0,
               .most_rad = 0.7f * lean},
  };
}

GaitTable FourLeggedGaits() {
  return {
      .rows = {{.gait = Gait::kWalk,
                .duty = {0.72f, 0.58f, 0, 0.36f},
                .least_duty = {0.56f},
                .rank_lag = 0.23f},
               {.gait = Gait::kTrot,
                .from_froude = 0.35f,
                .duty = {0.52f, 0.4f, 0.4f, 1.8f},
                .least_duty = {0.28f},
                .bounce = 1},
               {.gait = Gait::kGallop,
                .from_froude = 2.5f,
                .duty = {0.32f},
                .least_duty = {0.16f},
                .bounce = 1,
                .rank_lag = 0.45f,
                .side_lag = 0.15f}},
      .stride = {.running_travel = 1.04f},
      .curves = {.walking_rise = 0.011f,
                 .running_rise = -0.025f,
                 .slow_sway_legs = 0.0175f,
                 .fast_sway_legs = 0.004f},
      .lean = {.acceleration = 0.05f, .most_rad = 0.05f, .leap_arc = 0.25f},
  };
}

// A wave of steps runs up each side from the back.
GaitTable ManyLeggedGaits(int ranks) {
  const float wave_lag = 0.5f / static_cast<float>(ranks);
  GaitTable table = FourLeggedGaits();
  table.paces_by_feet = true;
  table.rows = {{.gait = Gait::kWave,
                 .duty = {std::min(1 - wave_lag, 0.85f)},
                 .least_duty = {0.78f},
                 .rank_lag = wave_lag,
                 .longest_cycle_beats = 6.45f},
                {.gait = Gait::kRipple,
                 .from_froude = 0.02f,
                 .duty = {0.68f},
                 .least_duty = {0.64f},
                 .rank_lag = 1.0f / 3},
                {.gait = Gait::kTripod,
                 .from_froude = 0.1f,
                 .duty = {0.56f},
                 .least_duty = {0.54f, 0.35f, 1.2f, 2.8f}}};
  return table;
}

// Where the hips of one end are far from those of the other, the back between them moves.
void BendLongBack(TrunkCurves& curves) {
  curves.pelvis_twist = curves.shoulder_twist = 0;
  curves.pelvis_roll = 0.035f;
  curves.shoulder_roll = 0.025f;
  curves.back_arch = 0.44f;
  curves.back_weave = 0.06f;
  curves.path_bend = 1;
  curves.neck_nod = 0.045f;
  curves.neck_lowering = 1;
}

}  // namespace

GaitTable BuildGaitTable(const BodyMetrics& body) {
  GaitTable table = body.ranks <= 1   ? TwoLeggedGaits(body.upright)
                    : body.ranks == 2 ? FourLeggedGaits()
                                      : ManyLeggedGaits(body.ranks);
  if (body.wheelbase_m > 0) BendLongBack(table.curves);
  return table;
}

}  // namespace footfall
