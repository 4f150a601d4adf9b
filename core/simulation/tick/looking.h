// A troop's part in seeing and being seen.
#pragma once

#include "core/simulation/tick/tick.h"

namespace footfall {

// Notes how each creature looks to the others, once it has its inputs.
void TakeGlimpses(Troop& troop);

// Turns the gaze of each of the troop's creatures, once they have moved.
void LookAbout(const TickAtHand& tick, Troop& troop);

}  // namespace footfall
