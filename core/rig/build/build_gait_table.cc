#include "core/rig/build/build_gait_table.h"

#include <algorithm>
#include <cmath>

#include "core/math/easing.h"

namespace footfall {
namespace {

using Footfalls = std::array<float, kMaxLegs>;

// The hindmost left foot lands first. Each other foot lags the one behind it, and the right side
// lags the left.
Footfalls InWaves(const BodyMetrics& body, float rank_lag) {
  Footfalls footfalls = {};
  for (size_t i = 0; i < body.legs.size(); ++i) {
    const LegMetrics& leg = body.legs[i];
    const float at =
        rank_lag * static_cast<float>(body.ranks - 1 - leg.rank) + (leg.side < 0 ? 0.5f : 0);
    footfalls[i] = at - std::floor(at);
  }
  return footfalls;
}

// After the left hind foot.
Footfalls InOrder(const BodyMetrics& body, float right_hind, float right_fore, float left_fore) {
  Footfalls footfalls = {};
  for (size_t i = 0; i < body.legs.size(); ++i) {
    const bool left = body.legs[i].side > 0;
    footfalls[i] =
        body.legs[i].rank == 0 ? (left ? left_fore : right_fore) : (left ? 0 : right_hind);
  }
  return footfalls;
}

// The sizes of a person's curves are those of captured people.
GaitTable TwoLeggedGaits(const BodyMetrics& body) {
  const float hips = body.upright ? 1 : 0.45f;
  const float lean = body.upright ? 1 : 0.5f;
  const float rolls = body.legs.empty() ? 0 : body.legs.front().heel_to_toe;
  return {
      .rows = {{.kind = GaitKind::kWalk,
                .stride = Mix(2.3f, 2.5f, rolls),
                .duty = {0.66f, 0.58f, 0, 0.36f},
                .least_duty = {0.56f},
                .longest_cycle_beats = Mix(4.3f, 4.6f, rolls),
                .footfalls = InWaves(body, 0)},
               {.kind = GaitKind::kRun,
                .from_froude = 0.5f,
                .stride = Mix(2.3f, 2.48f, rolls),
                .duty = {0.42f, 0.3f, 0.6f, 2.6f},
                .least_duty = {0.16f},
                .bounce = 1,
                .footfalls = InWaves(body, 0)}},
      .stride = {.travel = {Mix(1.0f, 1.28f, rolls), Mix(0.9f, 1.05f, rolls)},
                 .quickest_swing_beats = 0.75f,
                 .reach = Mix(0.988f, 0.994f, rolls),
                 .landing_haste = Mix(0.25f, 0.0f, rolls),
                 .held_drop = Mix(0.4f, 0.1f, rolls),
                 .ground_pitch = 0,
                 .crouch = {Mix(0.012f, 0.0f, rolls), Mix(0.032f, 0.0f, rolls)},
                 .downhill_crouch = Mix(body.upright ? 0.2f : 0.08f, 0.0f, rolls)},
      // The pelvis turns with the legs, and the shoulders against them.
      .curves = {.rise = {0.018f, Mix(-0.04f, -0.06f, rolls)},
                 .slow_sway_legs = 0.035f,
                 .fast_sway_legs = 0.008f,
                 .pelvis_twist = {-0.12f * hips},
                 .pelvis_roll = {Mix(0.05f, 0.075f, rolls) * hips, Mix(0.05f, 0.1f, rolls) * hips},
                 .shoulder_twist = {0.08f, 0.22f * hips},
                 .shoulder_roll = -0.01f,
                 .path_bend = 1,
                 .neck_nod = body.upright ? 0 : 0.08f},
      .lean = {.acceleration = 0.35f * lean,
               .speed = 0.12f * lean,
               .uphill = 0.25f * lean,
               .crouch = body.upright ? 0.9f : 0,
               .most_rad = 0.7f * lean},
  };
}

// The footfalls, and the speeds up to the trot, are those of a captured dog.
GaitTable FourLeggedGaits(const BodyMetrics& body) {
  return {
      .rows = {{.kind = GaitKind::kWalk,
                .stride = 2.2f,
                .duty = {0.72f, 0.56f, 0, 0.4f},
                .least_duty = {0.56f, 0.51f, 0.15f, 0.4f},
                .footfalls = InWaves(body, 0.21f)},
               {.kind = GaitKind::kTrot,
                .from_froude = 0.7f,
                .stride = 2.1f,
                .duty = {0.48f, 0.38f, 0.6f, 2},
                .least_duty = {0.28f},
                .bounce = 1,
                .footfalls = InWaves(body, 0.5f)},
               {.kind = GaitKind::kCanter,
                .from_froude = 2.2f,
                .stride = 2.1f,
                .duty = {0.36f},
                .least_duty = {0.22f},
                .bounce = 1,
                .footfalls = InOrder(body, 0.24f, 0.52f, 0.3f)},
               {.kind = GaitKind::kGallop,
                .from_froude = 3.6f,
                .stride = 2.15f,
                .duty = {0.27f},
                .least_duty = {0.16f},
                .bounce = 1,
                .footfalls = InOrder(body, 0.11f, 0.47f, 0.62f)}},
      .stride = {.travel = {1.05f, 1.04f}, .landing_haste = 0.3f, .held_drop = 0.5f},
      .curves = {.rise = {0.025f, -0.04f},
                 .gallop_dip =
                     0.085f * std::clamp(body.wheelbase_m / body.froude_height_m, 1.0f, 1.25f),
                 .slow_sway_legs = 0.0175f,
                 .fast_sway_legs = 0.004f},
      .lean = {.acceleration = 0.05f, .most_rad = 0.05f, .leap_arc = 0.25f},
  };
}

// A wave of steps runs up each side from the back.
GaitTable ManyLeggedGaits(const BodyMetrics& body) {
  const float wave_lag = 0.5f / static_cast<float>(body.ranks);
  GaitTable table = FourLeggedGaits(body);
  table.paces_by_feet = true;
  table.stride = {.travel = {1, 1.04f}};
  table.curves.rise = {0.011f};
  table.rows = {{.kind = GaitKind::kWave,
                 .duty = {std::min(1 - wave_lag, 0.85f)},
                 .least_duty = {0.78f},
                 .longest_cycle_beats = 6.45f,
                 .footfalls = InWaves(body, wave_lag)},
                {.kind = GaitKind::kRipple,
                 .from_froude = 0.02f,
                 .duty = {0.68f},
                 .least_duty = {0.64f},
                 .footfalls = InWaves(body, 1.0f / 3)},
                {.kind = GaitKind::kTripod,
                 .from_froude = 0.1f,
                 .duty = {0.56f},
                 .least_duty = {0.54f, 0.35f, 1.2f, 2.8f},
                 .footfalls = InWaves(body, 0.5f)}};
  return table;
}

// Where the hips of one end are far from those of the other, the back between them moves.
void BendLongBack(TrunkCurves& curves) {
  curves.pelvis_twist = curves.shoulder_twist = {};
  curves.pelvis_roll = {0.05f, 0.025f};
  curves.shoulder_roll = 0.025f;
  curves.front_lag = 0.08f;
  curves.blade_slide = 0.1f;
  curves.back_arch = 0.44f;
  curves.back_weave = 0.06f;
  curves.path_bend = 1;
  curves.neck_nod = 0.07f;
  curves.neck_lowering = 1;
}

}  // namespace

GaitTable BuildGaitTable(const BodyMetrics& body) {
  GaitTable table = body.ranks <= 1   ? TwoLeggedGaits(body)
                    : body.ranks == 2 ? FourLeggedGaits(body)
                                      : ManyLeggedGaits(body);
  if (body.wheelbase_m > 0) BendLongBack(table.curves);
  return table;
}

}  // namespace footfall
