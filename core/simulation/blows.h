// Applies an input's impulse and blows, to a body of either mode.
#pragma once

#include "core/simulation/creature.h"

namespace footfall {

void TakeBlows(const CreatureInput& input, Creature& creature);

}  // namespace footfall
