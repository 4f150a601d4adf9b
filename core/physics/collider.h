// What takes part in collisions, seen from above: a capsule, or the plane of a barrier.
#pragma once

#include "core/math/rotation.h"

namespace footfall {

struct Collider {
  Point centre_m() const { return Moved(root_m, forward * ahead_m); }

  Point root_m = Point::Zero();  // Or a point of the plane.
  Vec3 forward = Vec3::UnitZ();  // Or its normal.
  Vec3 velocity_mps = Vec3::Zero();
  float inverse_mass = 0;  // Zero if nothing moves it.

  bool plane = false;
  float ahead_m = 0;  // From the root to the capsule's centre.
  float half_length_m = 0;
  float radius_m = 0;
  float gyration_m = 1;
  float bounce = 0;
  float ease_mps = 0;  // How fast it gets out of an overlap that it starts a step in.

  float turn_rad = 0;  // In this step: that of its own drive, and then what it did turn.
};

struct Separation {
  float gap_m;  // Negative where they overlap.
  Vec3 normal;  // From the first to the second.
  // Where each comes nearest to the other, ahead of its root.
  float first_m;
  float second_m;
};

// `first` is a capsule. `salt` picks a way apart for two that are in the very same place.
Separation Separate(const Collider& first, const Collider& second, int salt);

}  // namespace footfall
