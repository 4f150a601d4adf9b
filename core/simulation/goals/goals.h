// The crossing between the two halves of a tick: goals go to Pose, and feedback comes back.
#pragma once

#include "core/pose/block.h"
#include "core/simulation/creature.h"

namespace footfall {

// A block with every lane at rest.
Block RestingBlock(const Rig& rig);

// Puts the feet of clips and controls over those that the gait has written.
void OverrideLegGoals(const Creature& creature, int lane, Goals& goals);

void ReadFeedback(const Feedback& feedback, int lane, Creature& creature);

}  // namespace footfall
