// The controls' part of the crossing between the two halves of a tick.
#pragma once

#include "core/pose/block.h"
#include "core/simulation/creature.h"

namespace footfall {

// Call once for each block in each tick, before its creatures write.
void ClearControlTargets(Goals& goals);

// The legs' goals have been written.
void WriteControlTargets(const Creature& creature, int lane, Goals& goals);

// Notes each miss, and matches the controls of each switch to the pose.
void ReadControlTargets(const Block& block, int lane, Creature& creature);

void InspectControls(const Block& block, int lane, const Creature& creature,
                     Inspection& inspection);

}  // namespace footfall
