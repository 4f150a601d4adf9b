#include "core/rig/build/build_stepping.h"

#include <algorithm>
#include <vector>

#include "core/field_errors.h"
#include "core/rig/spec/settings.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// Shares of how far the body can pass over a planted foot.
constexpr float kUsualDistanceTravels = 0.25f;
constexpr float kUsualLeashTravels = 0.7f;

absl::Status CheckSwingKey(const std::vector<SwingKey>& keys, size_t index) {
  const SwingKey& key = keys[index];
  FOOTFALL_RETURN_IF_ERROR(CheckRange("at", key.at, 0, 1));
  FOOTFALL_RETURN_IF_ERROR(CheckRange("lift_legs", key.lift_legs, 0, 1));
  FOOTFALL_RETURN_IF_ERROR(CheckRange("travel", key.travel, 0, 1));
  if (index > 0 && key.at <= keys[index - 1].at) {
    return FieldError("at", key.at, " is not after the key before it; sort the keys");
  }
  if (key.travel.has_value() != keys.front().travel.has_value()) {
    return FieldError("travel", "give it in every key, or in none");
  }
  if (key.at != 0 && key.at != 1) return absl::OkStatus();
  if (key.lift_legs != 0) {
    return FieldError("lift_legs", "must be 0 at ", key.at, ", where the foot is on the ground");
  }
  if (key.travel.value_or(key.at) != key.at) {
    return FieldError("travel", "must be ", key.at, " at ", key.at);
  }
  return absl::OkStatus();
}

absl::Status BuildLiftCurve(const std::vector<SwingKey>& keys, LiftCurve& curve) {
  if (keys.empty()) return absl::OkStatus();
  if (keys.size() > kMaxCurveKeys) {
    return FieldError("stepping.lift_curve", "more than ", kMaxCurveKeys, " keys");
  }
  curve = {.keys = {{0, 0, 0}}, .sets_travel = keys.front().travel.has_value()};
  for (size_t i = 0; i < keys.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(InItem("stepping.lift_curve", i, CheckSwingKey(keys, i)));
    const auto& [at, lift_legs, travel] = keys[i];
    if (at > 0 && at < 1) curve.keys.push_back({at, lift_legs, travel.value_or(at)});
    curve.peak_legs = std::max(curve.peak_legs, lift_legs);
  }
  curve.keys.push_back({1, 0, 1});
  return absl::OkStatus();
}

// Whichever of the two is left open makes room for the other.
absl::Status BuildDistances(SteppingSpec& spec, float travel_legs, StepRules& rules) {
  FOOTFALL_RETURN_IF_ERROR(CheckRange("stepping.distance_legs", spec.distance_legs, 0.01f, 1));
  FOOTFALL_RETURN_IF_ERROR(CheckRange("stepping.leash_legs", spec.leash_legs, 0.1f, 2));
  rules.leash_legs = spec.leash_legs.value_or(
      std::clamp(kUsualLeashTravels * travel_legs, 1.5f * spec.distance_legs.value_or(0.1f), 2.0f));
  rules.distance_legs = spec.distance_legs.value_or(
      std::min(kUsualDistanceTravels * travel_legs, rules.leash_legs / 2));
  if (rules.distance_legs >= rules.leash_legs) {
    return FieldError("stepping.distance_legs", rules.distance_legs,
                      " is not under stepping.leash_legs, ", rules.leash_legs,
                      ", so no foot would get far enough to step");
  }
  spec.leash_legs = rules.leash_legs;
  spec.distance_legs = rules.distance_legs;
  return absl::OkStatus();
}

}  // namespace

absl::Status BuildStepping(RigSpec& spec, BodyMetrics& body) {
  SteppingSpec& steps = spec.stepping;
  steps.mode = steps.mode.value_or(SteppingMode::kPhased);
  steps.loose_feet = steps.loose_feet.value_or(LooseFeet::kDangle);
  const int moving = steps.max_moving_feet.value_or(std::max<int>(std::ssize(body.legs) / 2, 1));
  FOOTFALL_RETURN_IF_ERROR(CheckRange("stepping.max_moving_feet", moving, 1, kMaxLegs));
  steps.max_moving_feet = moving;
  body.steps = {.reactive = steps.mode == SteppingMode::kReactive,
                .tucks = steps.loose_feet == LooseFeet::kTuck,
                .angle_rad = Radians(steps.angle_deg.value_or(0)),
                .distance_weight = steps.distance_weight.value_or(0),
                .angle_weight = steps.angle_weight.value_or(0),
                .stride_weight = steps.stride_weight.value_or(0),
                .max_moving_feet = moving,
                .duration = steps.duration.value_or(0)};
  for (size_t leg = 0; leg < body.legs.size(); ++leg) {
    const float weight = spec.legs[leg].step_weight.value_or(1);
    FOOTFALL_RETURN_IF_ERROR(InItem("legs", leg, CheckRange("step_weight", weight, 0, 100)));
    spec.legs[leg].step_weight = body.legs[leg].step_weight = weight;
  }
  FOOTFALL_RETURN_IF_ERROR(BuildDistances(steps, body.travel_m / body.leg_m, body.steps));
  return BuildLiftCurve(steps.lift_curve, body.steps.lift_curve);
}

}  // namespace footfall
