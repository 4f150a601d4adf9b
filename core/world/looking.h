// The two stages of a tick in which creatures see.
#pragma once

#include "core/world/state.h"

namespace footfall {

// Indexes the stimuli, and the creatures' heads as the last tick left them.
void GatherSights(WorldState& world);

// Turns the gaze of each of the troop's creatures, once they have moved.
void LookAbout(const WorldState& world, double dt_s, Troop& troop);

}  // namespace footfall
