#pragma once

#include "core/pose/block.h"
#include "core/simulation/creature.h"

namespace footfall {

// Each changes the gait's goals, for a creature that is down, that reaches with its mouth, or that
// leaps.
void WriteResting(const Creature& creature, int lane, Goals& goals);
void WriteMouth(const Creature& creature, int lane, Goals& goals);
void WriteLeap(const Creature& creature, int lane, Goals& goals);

}  // namespace footfall
