#include "core/rig/spec/settings.h"

#include <cmath>
#include <tuple>
#include <utility>

#include "core/check_numbers.h"
#include "core/field_errors.h"
#include "core/rig/build/hull.h"
#include "core/rig/spec/spec_fields.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// Calls `setting` with each field's name, the field, its default, its least and its greatest value.
void ForEachSetting(auto& spec, const auto& setting) {
  setting("gait.stride", spec.gait.stride, 1, 0.3f, 2);
  setting("gait.lift", spec.gait.lift, 1, 0, 4);
  setting("gait.bob", spec.gait.bob, 1, 0, 4);
  setting("gait.arm_swing", spec.gait.arm_swing, 1, 0, 4);
  setting("gait.toe_break_deg", spec.gait.toe_break_deg, 45, 0, 90);

  setting("stepping.angle_deg", spec.stepping.angle_deg, 20, 1, 90);
  setting("stepping.distance_weight", spec.stepping.distance_weight, 1, 0, 100);
  setting("stepping.angle_weight", spec.stepping.angle_weight, 1, 0, 100);
  setting("stepping.stride_weight", spec.stepping.stride_weight, 1, 0, 100);
  setting("stepping.duration", spec.stepping.duration, 1, 0.25f, 4);

  setting("gaze.range_legs", spec.gaze.range_legs, 30, 0, 1000);
  setting("gaze.field_of_view_deg", spec.gaze.field_of_view_deg, 170, 0, 360);
  setting("gaze.max_yaw_deg", spec.gaze.max_yaw_deg, 85, 0, 150);
  setting("gaze.max_pitch_deg", spec.gaze.max_pitch_deg, 50, 0, 80);
  setting("gaze.max_speed_deg_per_s", spec.gaze.max_speed_deg_per_s, 300, 1, 3600);
  setting("gaze.attention_s", spec.gaze.attention_s, 3, 0.1f, 3600);
  setting("gaze.lean_legs", spec.gaze.lean_legs, 0.08f, 0, 0.5f);
  setting("gaze.shoulder_share", spec.gaze.shoulder_share, 0.35f, 0, 1);
  setting("gaze.eye_cone_deg", spec.gaze.eye_cone_deg, 30, 0, 80);
  setting("gaze.idle_width_legs", spec.gaze.idle_width_legs, 6, 0, 100);
  setting("gaze.idle_height_legs", spec.gaze.idle_height_legs, 2, 0, 100);

  setting("ear_springs.weight", spec.ear_springs.weight, 1, 0, 1);
  setting("ear_springs.stiffness", spec.ear_springs.stiffness, 1, 0.1f, 10);
  setting("ear_springs.damping", spec.ear_springs.damping, 0.35f, 0.05f, 1);
  setting("tail_springs.weight", spec.tail_springs.weight, 1, 0, 1);
  setting("tail_springs.stiffness", spec.tail_springs.stiffness, 1, 0.1f, 10);
  setting("tail_springs.damping", spec.tail_springs.damping, 0.5f, 0.05f, 1);

  setting("physics.clearance_legs", spec.physics.clearance_legs, 0.65f, 0, 10);
  setting("physics.bounce", spec.physics.bounce, 0.2f, 0, 1);
  setting("physics.hover_mean_share", spec.physics.hover_mean_share, 0.2f, 0, 1);
  setting("physics.hover_stiffness", spec.physics.hover_stiffness, 1, 0.1f, 10);
  setting("physics.upright_stiffness", spec.physics.upright_stiffness, 1, 0.1f, 10);

  setting("full_body.passes", spec.full_body.passes, 2, 0, 2);
  setting("full_body.iterations", spec.full_body.iterations, 2, 1, kMaxIterations);
  setting("full_body.thigh_stiffness", spec.full_body.thigh_stiffness, 0.6f, 0, 1);
  setting("layers.full_lean_legs", spec.layers.full_lean_legs, 0.25f, 0.01f, 2);
  setting("touch.trail_legs", spec.touch.trail_legs, 0.2f, 0, 0.5f);
  setting("controls.pole_distance_legs", spec.controls.pole_distance_legs, 0.5f, 0.05f, 10);
}

// These are never filled in.
absl::Status CheckManner(const GaitSpec& gait) {
  absl::Status first_fault;
  const auto factor = [&](const char* name, std::optional<float> value) {
    first_fault.Update(CheckRange(absl::StrCat("gait.curves.", name), value, 0, 4));
  };
  ForEachField(gait.curves, factor);
  for (const auto& [name, value, low, high] :
       {std::tuple{"gait.posture.height", gait.posture.height, 0.3f, 1.2f},
        {"gait.posture.lean_deg", gait.posture.lean_deg, -60, 60},
        {"gait.posture.neck_deg", gait.posture.neck_deg, -90, 90},
        {"gait.posture.tail_deg", gait.posture.tail_deg, -90, 90},
        {"gait.posture.elbow_deg", gait.posture.elbow_deg, -45, 120},
        {"gait.weight", gait.weight, 0, 4},
        {"gait.idle", gait.idle, 0, 3},
        {"gait.variety", gait.variety, 0, 3},
        {"gait.root_smoothing", gait.root_smoothing, 0, 3}}) {
    first_fault.Update(CheckRange(name, value, low, high));
  }
  return first_fault;
}

}  // namespace

absl::Status CheckRange(const std::string& field, std::optional<float> value, float low,
                        float high) {
  return value ? InRange(field, *value, low, high) : absl::OkStatus();
}

absl::Status CheckDirection(const std::string& field, const std::optional<Vec3>& direction) {
  if (!direction || std::isnormal(direction->squaredNorm())) return absl::OkStatus();
  return FieldError(field, "a direction must be finite and not zero");
}

absl::Status CheckSettings(const RigSpec& spec) {
  FOOTFALL_RETURN_IF_ERROR(CheckDirection("up", spec.up));
  FOOTFALL_RETURN_IF_ERROR(CheckDirection("forward", spec.forward));
  if (spec.up && spec.forward &&
      spec.up->normalized().cross(spec.forward->normalized()).norm() < 0.1f) {
    return FieldError("forward", "it lies along `up`");
  }
  for (const auto& [field, count] :
       {std::pair{"full_body.effectors", spec.full_body.effectors.size()},
        {"reaches", spec.reaches.size()},
        {"controls.channels", spec.controls.channels.size()},
        {"controls.constraints", spec.controls.constraints.size()}}) {
    if (count > kMaxDeclared) return FieldError(field, "more than ", kMaxDeclared);
  }
  absl::Status first_fault = CheckHull(spec.physics);
  first_fault.Update(CheckManner(spec.gait));
  ForEachSetting(spec, [&](const char* name, const auto& field, float, float low, float high) {
    first_fault.Update(CheckRange(name, field, low, high));
  });
  return first_fault;
}

void FillInSettings(RigSpec& spec) {
  ForEachSetting(spec, [](const char*, auto& field, float usual, float, float) {
    field = field.value_or(usual);
  });
  for (NoiseSpec& noise : spec.layers.noise) {
    noise.frequency_hz = noise.frequency_hz.value_or(0.7f);
    noise.octaves = noise.octaves.value_or(3);
    noise.speed_gain = noise.speed_gain.value_or(2);
  }
  spec.physics.collides = spec.physics.collides.value_or(true);
  spec.touch.enabled = spec.touch.enabled.value_or(false);
}

}  // namespace footfall
