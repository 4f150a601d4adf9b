// What a World holds.
#pragma once

#include <cstdint>

#include "core/gaze/sights.h"
#include "core/gaze/stimuli.h"
#include "core/world/instruction_set.h"
#include "core/world/jostle.h"
#include "core/world/platforms.h"
#include "core/world/roster.h"

namespace footfall {

struct WorldState {
  InstructionSet instruction_set;
  uint64_t tick = 0;
  double time_s = 0;
  uint32_t spawns = 0;  // How many there have been.
  Platforms platforms;
  Roster roster;
  Stimuli stimuli;
  Sights sights;  // Rebuilt in each tick.
  Jostle jostle;
};

}  // namespace footfall
