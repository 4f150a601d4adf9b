// How the head and the eyes get to where they are wanted. Angles are in the root's frame, and a
// vector of them is the pitch, upwards, and the yaw, to the left.
#pragma once

#include "core/math/spring.h"
#include "core/math/types.h"

namespace footfall {

// The head's aim travels at a capped speed, and a spring behind it eases both ends of a turn.
template <typename Real>
struct HeadTurn {
  void Visit(auto& field) {
    field("goal", goal_rad);
    field("drift", drift_radps);
    field("aim", aim_rad);
    field("angles", angles_rad);
  }

  BasicVec3<Real> goal_rad = Vec3::Zero();
  Spring<BasicVec3<Real>> drift_radps;  // Of the goal.
  BasicVec3<Real> aim_rad = Vec3::Zero();
  Spring<BasicVec3<Real>> angles_rad;
};

// The eyes stay on their target whatever the head does, and jump to a new one in a saccade. The z
// of their angles is their convergence: a leg's length over the distance.
template <typename Real>
struct EyeTurn {
  void Visit(auto& field) {
    field("goal", goal_rad);
    field("saccade", saccade_rad);
    field("progress", progress);
  }

  BasicVec3<Real> goal_rad = {0, 0, 0.1f};
  BasicVec3<Real> saccade_rad = Vec3::Zero();  // From the goal, back to where the saccade began.
  Real progress = 1;
};

}  // namespace footfall
