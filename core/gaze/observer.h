// One creature in one tick, as its gaze needs it.
#pragma once

#include "core/gaze/sights.h"
#include "core/locomotion/root/body_frame.h"
#include "core/locomotion/root/travel.h"
#include "core/locomotion/substep.h"
#include "core/rig/spec/rig_spec.h"

namespace footfall {

// Between choices a target may stray this far out of sight, so that one on the edge is not dropped
// and taken up by turns.
inline constexpr float kViewSlack = 1.05f;

// A filled-in GazeSpec at one creature's size.
struct GazeSettings {
  GazeSettings(const GazeSpec& spec, float leg_m)
      : range_m(spec.range_legs.value_or(0) * leg_m),
        view_cos(CosOfHalf(spec.field_of_view_deg.value_or(0))),
        slack_view_cos(CosOfHalf(kViewSlack * spec.field_of_view_deg.value_or(0))),
        max_yaw_rad(Radians(spec.max_yaw_deg.value_or(0))),
        max_pitch_rad(Radians(spec.max_pitch_deg.value_or(0))),
        max_speed_radps(Radians(spec.max_speed_deg_per_s.value_or(0))),
        attention_s(spec.attention_s.value_or(0)),
        lean_m(spec.lean_legs.value_or(0) * leg_m),
        eye_cone_rad(Radians(spec.eye_cone_deg.value_or(0))),
        idle_width_m(spec.idle_width_legs.value_or(0) * leg_m),
        idle_height_m(spec.idle_height_legs.value_or(0) * leg_m) {}

  static float CosOfHalf(float degrees) { return degrees < 360 ? Cos(Radians(degrees) / 2) : -1; }

  float range_m;
  float view_cos;  // Of the angle from straight ahead to the edge of its sight.
  float slack_view_cos;
  float max_yaw_rad;
  float max_pitch_rad;
  float max_speed_radps;
  float attention_s;
  float lean_m;
  float eye_cone_rad;
  float idle_width_m;
  float idle_height_m;
};

struct Observer {
  CreatureId id;
  const ScaledBody& body;
  const GazeSettings& settings;
  const HeldInputs& held_inputs;
  const Travel& travel;
  const BodyFrame& frame;
  Vec3 gradient;  // Of the ground, in the world's axes.
  const Sights& sights;
  float dt_s;
  bool cut;  // The creature has just appeared, so there is nothing to ease from.
};

}  // namespace footfall
