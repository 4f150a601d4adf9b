// A troop's turn in the Pose half: goals out, the block posed, and feedback in.
#pragma once

#include "core/simulation/roster.h"
#include "core/world/instruction_set.h"
#include "core/world/stages.h"

namespace footfall {

void PoseTroop(const InstructionSet& instruction_set, const StageWatch& watch, Troop& troop);

}  // namespace footfall
