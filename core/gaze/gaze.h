// Where a creature looks: at what the caller names, at the nearest stimulus, or along its way.
#pragma once

#include <cstdint>
#include <optional>

#include "core/gaze/sights.h"
#include "core/locomotion/moment.h"
#include "core/locomotion/travel.h"

namespace footfall {

// Angles are in the root's frame: yaw to the left, and pitch upwards.
struct Gaze {
  // `slope` is that of the ground ahead.
  void Look(const Sights& sights, const Travel& travel, float slope, const Moment& moment);

  Vec3 Direction() const;

  void Visit(auto& field) {
    field("head", head_m);
    field("stimulus", stimulus);
    field("choose_in", choose_in_s);
    field("yaw", yaw_rad);
    field("pitch", pitch_rad);
    field("goal", goal_rad);
    field("distance", distance_m);
  }

  Vec3 head_m = Vec3::Zero();  // In the root's frame, as last posed.
  std::optional<uint64_t> stimulus;
  float choose_in_s = 0;
  Spring<float> yaw_rad;
  Spring<float> pitch_rad;
  Vec3 goal_rad = Vec3::Zero();  // The last goal's pitch and yaw, as x and y.
  float distance_m = 0;          // To what it looks at.
};

}  // namespace footfall
