// How the head and the eyes get to where they are wanted. Angles are in the root's frame, and a
// vector of them is the pitch, upwards, and the yaw, to the left.
#pragma once

#include "core/gaze/observer.h"

namespace footfall {

Vec3 DirectionOf(const Vec3& angles_rad);

// The head's aim travels at a capped speed, and a spring behind it eases both ends of a turn.
struct HeadTurn {
  // `offset_m` is from the head to its target.
  void Follow(const Vec3& offset_m, bool jumped, const Observer& observer);

  void Visit(auto& field) {
    field("goal", goal_rad);
    field("drift", drift_radps);
    field("aim", aim_rad);
    field("angles", angles_rad);
  }

  Vec3 goal_rad = Vec3::Zero();
  Spring<Vec3> drift_radps;  // Of the goal.
  Vec3 aim_rad = Vec3::Zero();
  Spring<Vec3> angles_rad;
};

// The eyes stay on their target whatever the head does, and jump to a new one in a saccade. The z
// of their angles is their convergence: a leg's length over the distance.
struct EyeTurn {
  void Follow(const Vec3& offset_m, bool jumped, const Observer& observer);

  // From the head to where the eyes meet.
  Vec3 Fixation(float leg_m) const;

  void Visit(auto& field) {
    field("goal", goal_rad);
    field("saccade", saccade_rad);
    field("progress", progress);
  }

  Vec3 goal_rad = {0, 0, 0.1f};
  Vec3 saccade_rad = Vec3::Zero();  // From the goal, back to where the saccade began.
  float progress = 1;
};

}  // namespace footfall
