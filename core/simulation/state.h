// What a World holds.
#pragma once

#include <cstdint>
#include <vector>

#include "core/gaze/sights.h"
#include "core/gaze/stimuli.h"
#include "core/simulation/creature_store.h"
#include "core/simulation/platforms.h"
#include "core/simulation/tick/body_solver.h"
#include "core/world/instruction_set.h"

namespace footfall {

struct QueuedInput {
  uint32_t next;  // The next one that is for the same batch.
  int lane;
};

struct WorldState {
  InstructionSet instruction_set;
  uint64_t tick = 0;
  double time_s = 0;
  uint32_t spawns = 0;  // How many there have been.
  Platforms platforms;
  CreatureStore store;
  Stimuli stimuli;
  Sights sights;  // Rebuilt in each tick.
  BodySolver body_solver;
  std::vector<QueuedInput> queued_inputs;  // For each of a tick's creature inputs and samples.
  uint32_t restores = 0;                   // Of its `World`. Not saved.
};

}  // namespace footfall
