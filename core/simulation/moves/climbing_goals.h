#pragma once

#include "core/pose/block.h"
#include "core/simulation/creature.h"

namespace footfall {

// Puts a climber's feet on their own surfaces, and hangs its tails and ears by the world's gravity.
void WriteClimbing(const Creature& creature, int lane, Goals& goals);

}  // namespace footfall
