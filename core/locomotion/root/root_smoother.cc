#include "core/locomotion/root/root_smoother.h"

#include <cmath>

#include "core/math/easing.h"

namespace footfall {
namespace {

// Rates are for each `unit_s`.
struct SmoothingTuning {
  float believable_mps2 = 1.5f * kGravityMps2;  // Lower lets a body drift out of a sharp curve.
  float unbelievable_mps2 = 3 * kGravityMps2;
  float shift_rate = 4.5f;  // Lower runs farther past a sudden stop. Higher shakes at 20 Hz.
  float turn_rate = 3.2f;
  float fastest_turn_rad = 0.85f;  // Higher winds the legs round each other.
  float turn_onset_rad = 1;        // The most believable gain in its rate of turn,
  float turn_braking_rad = 3.3f;   // and the most loss.
  float rest_rad = 1e-5f;
};
constexpr SmoothingTuning kSmoothing;

float BelievedTurn(float believed_radps, float root_radps, float unit_s, float dt_s) {
  const float change = root_radps - believed_radps;
  const bool brakes = change * believed_radps < 0;
  const float most =
      (brakes ? kSmoothing.turn_braking_rad : kSmoothing.turn_onset_rad) * dt_s / Square(unit_s);
  if (std::abs(change) <= most) return root_radps;
  const float next = believed_radps + std::copysign(most, change);
  return next * believed_radps < 0 ? 0 : next;
}

}  // namespace

Place RootSmoother::Follow(const Place& from, const Place& to, const Nimbleness& body, float dt_s) {
  const float unit_s = body.unit_s;
  const float per_s = 1 / dt_s;
  const Vec3 velocity_mps = Horizontal(Offset(from.position_m, to.position_m)) * per_s;
  const float turn_radps = WrapAngle(to.yaw_rad - from.yaw_rad) * per_s;
  const Vec3 jerk_mps = velocity_mps - root_mps;
  const bool believes = !knows_motion || unit_s == 0;
  knows_motion = true;
  root_mps = velocity_mps;
  believed_radps = believes ? turn_radps : BelievedTurn(believed_radps, turn_radps, unit_s, dt_s);
  const bool jerks =
      !believes && jerk_mps.squaredNorm() > Square(kSmoothing.believable_mps2 * dt_s);
  lags = unit_s > 0 && (lags || jerks || believed_radps != turn_radps);
  if (!lags) return to;

  if (jerks) {
    shift_m.velocity -=
        jerk_mps * SmoothStep(kSmoothing.believable_mps2, kSmoothing.unbelievable_mps2,
                              jerk_mps.norm() * per_s);
  }
  shift_m.DieAway(Vec3::Zero(), kSmoothing.shift_rate / unit_s, dt_s);

  // A goal that is kept only so far ahead holds the turn to a steady rate.
  const float lead_rad = 3 * kSmoothing.fastest_turn_rad * body.agility / kSmoothing.turn_rate;
  turn_rad.value = WrapAngle(turn_rad.value + (believed_radps - turn_radps) * dt_s);
  turn_rad.DieAway(turn_rad.value - Clamped(turn_rad.value, -lead_rad, lead_rad),
                   kSmoothing.turn_rate / unit_s, dt_s);

  const float leg_m = kGravityMps2 * Square(unit_s);
  const float left = (shift_m.value.norm() + shift_m.velocity.norm() * unit_s) / leg_m +
                     std::abs(turn_rad.value) + std::abs(turn_rad.velocity) * unit_s;
  if (left < kSmoothing.rest_rad) lags = false, shift_m = {}, turn_rad = {};
  return {Moved(to.position_m, shift_m.value), to.yaw_rad + turn_rad.value};
}

}  // namespace footfall
