// A batch's part in seeing and being seen.
#pragma once

#include "core/simulation/tick/tick.h"

namespace footfall {

// Notes how each creature looks to the others, once it has its inputs.
void TakeSummaries(CreatureBatch& batch);

// Turns the gaze of each of the batch's creatures, once they have moved.
void LookAbout(const TickContext& tick, CreatureBatch& batch);

}  // namespace footfall
