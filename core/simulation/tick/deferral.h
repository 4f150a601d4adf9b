// What a creature can say of a probe that it has just asked, when a tick has no room for them all.
#pragma once

#include <cstdint>

#include "core/simulation/creature.h"

namespace footfall {

// How long the creature can do without the answer.
float NeededIn(const Creature& creature, uint64_t probe);

// Takes the probe back, so that it is neither lost nor a miss. It is asked afresh in the next tick,
// from where the creature is then, if it is still wanted. This does not change `NeededIn`.
void Defer(Creature& creature, uint64_t probe);

// Where in `ProbeWaits` its asker is.
int WaiterOf(uint64_t probe);

}  // namespace footfall
