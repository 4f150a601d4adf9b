// A batch's turn in the Pose half: goals out, the block posed, and feedback in.
#pragma once

#include "core/simulation/creature_store.h"
#include "core/simulation/lane_stages.h"
#include "core/world/stages.h"

namespace footfall {

void PoseBatch(const LaneStages& lanes, const StageWatch& watch, CreatureBatch& batch);

}  // namespace footfall
