// The part of the goals that says which bones the game has, and what comes back of it.
#pragma once

#include "core/pose/block.h"
#include "core/simulation/creature.h"

namespace footfall {

// Each is for a creature whose overrides are not idle.
void WriteOverrides(const Creature& creature, int lane, Block& block);
void ReadOverrides(const Feedback& feedback, int lane, Creature& creature);

}  // namespace footfall
