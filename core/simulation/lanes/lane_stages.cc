#include "core/pose/pose_block.h"
#include "core/simulation/lanes/goals.h"

namespace footfall::HWY_NAMESPACE {

// What core/simulation/instruction_sets.cc picks from.
extern const LaneStages kLaneStages = {kLanes, Walk, TurnGazes, PoseBlock};

}  // namespace footfall::HWY_NAMESPACE
