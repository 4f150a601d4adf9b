// Runs scenarios in a world. Every run also checks what must always hold: that no input is
// refused, that every pose is finite, and that a world restored from a snapshot taken mid-run goes
// on to the same bits.
#pragma once

#include <cstddef>
#include <vector>

#include "core/world/world.h"
#include "tests/scenario/scenario.h"
#include "tests/scenario/trace.h"

namespace footfall::scenario {

struct Clock {
  double rate_hz = 60;
  Seconds hitch_at = kForever;  // The tick that starts then lasts for `hitch`.
  Seconds hitch = 0.5s;
};

// All that is needed to play a run again in another world, and to see that it went the same way.
struct Recording {
  std::vector<Trace> traces;  // One per scenario.
  std::vector<TickInputs> ticks;
  std::vector<size_t> bits;  // Of each tick's outputs.
  uint64_t state_hash = 0;   // After the last tick.
};

// Throws if the tick, or any input in it, is refused.
void StepOrThrow(World& world, const TickInputs& tick, TickOutputs& outputs);

Recording PlayTogether(const std::vector<Scenario>& scenarios, Seconds duration,
                       const Clock& clock = {});

Trace Play(const Scenario& scenario, Seconds duration, const Clock& clock = {});

// Replays the ticks with each instruction set that the machine has.
void ExpectSameBitsAtEveryWidth(const Recording& recording);

}  // namespace footfall::scenario
