// The spec's own additive layers: wiggle, step clips, lean and noise.
#pragma once

#include "core/pose/block.h"
#include "core/simulation/creature.h"

namespace footfall {

// Call after the creature's legs have their goals.
void WriteProcedures(const Creature& creature, int lane, Goals& goals);

}  // namespace footfall
