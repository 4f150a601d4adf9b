// The parts of a tick that run in lanes, as one instruction set has them.
#pragma once

#include <span>

#include "absl/functional/function_ref.h"
#include "core/pose/block.h"
#include "core/world/stages.h"

namespace footfall {

struct BodyMetrics;
struct Creature;
struct WalkJob;

// `body` is the rig's own. Where goals are written, job or creature i has the block's lane i.
struct LaneStages {
  int lanes;
  // Runs steps 1 and 3, and calls `step` with each job's index between them. `goals` is null in all
  // but a tick's last substep.
  void (*walk)(const BodyMetrics& body, std::span<WalkJob* const> jobs,
               absl::FunctionRef<void(int)> step, Goals* goals);
  void (*turn_gazes)(std::span<Creature> creatures, float dt_s, Goals& goals);
  void (*pose_block)(Block& block, int count, const StageWatch& watch);
};

}  // namespace footfall
