// The crossing between the two halves of a tick: goals go to Pose, and feedback comes back.
#pragma once

#include "core/pose/block.h"
#include "core/simulation/creature.h"

namespace footfall {

// A block with every lane at rest.
Block RestingBlock(const Rig& rig);
std::vector<LegGoals> RestingLegs(const Rig& rig);
void WriteRestGoals(const Rig& rig, int lane, Goals& goals);

void WriteGoals(const Creature& creature, int lane, Goals& goals);
void ReadFeedback(const Feedback& feedback, int lane, Creature& creature);

}  // namespace footfall
