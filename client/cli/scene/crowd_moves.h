// What a crowd may do besides walking. Each creature does it over and over, at times of its own.
#pragma once

#include <cstdint>

#include "client/cli/scene/crowd.h"

namespace footfall {

enum class CrowdMove : uint8_t {
  kWalk,
  kSit,       // For 3 s in every 4, so that it is never long at rest.
  kCollapse,  // Likewise.
  kEat,       // From another spot each second.
  kLeap,      // Every 1.5 s. The crowd is placed.
  kClimb,     // Over `RidgeMesh`. The crowd is placed.
  kFlinch,    // Struck once a second.
  kSlither,   // As a long body does by itself.
};

// Whether the crowd is to stand still for it.
bool IsOnTheSpot(CrowdMove move);

// Adds to the inputs that `crowd.NextTick` has just written, at its usual rate.
void AddMove(CrowdMove move, const Crowd& crowd, TickInputs& inputs);

}  // namespace footfall
