// The body that the service moves: intents push it along, and it hovers on its legs or falls.
#pragma once

#include "core/locomotion/walker.h"

namespace footfall {

// Speeds are in the world's axes, and relative to the platform.
struct Steering {
  // Moves the walker's root on by one moment.
  void Drive(Walker& walker, const Moment& moment);

  void Visit(auto& field) {
    field("velocity", velocity_mps);
    field("turn", turn_radps);
    field("falling", falling);
  }

  Vec3 velocity_mps = Vec3::Zero();
  float turn_radps = 0;
  bool falling = false;
};

float TopSpeed(const Physique& body);

}  // namespace footfall
