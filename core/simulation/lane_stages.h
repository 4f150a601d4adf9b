// The parts of a tick that run in lanes, as one instruction set has them.
#pragma once

#include <span>

#include "core/pose/block.h"
#include "core/world/stages.h"

namespace footfall {

struct BodyMetrics;
struct Creature;
struct WalkJob;

// `body` is the rig's own. Where goals are written, job or creature i has the block's lane i.
struct LaneStages {
  int lanes;
  void (*advance_gaits)(const BodyMetrics& body, std::span<WalkJob* const> jobs);
  // `goals` is null in all but a tick's last substep.
  void (*evaluate_gaits)(const BodyMetrics& body, std::span<WalkJob* const> jobs, Goals* goals);
  void (*turn_gazes)(std::span<Creature> creatures, float dt_s, Goals& goals);
  void (*pose_block)(Block& block, int count, const StageWatch& watch);
};

}  // namespace footfall
