// Hashes of a tick's outputs, which differ if any bit of any field does.
#pragma once

#include <cstddef>

#include "core/world/outputs.h"

namespace footfall::scenario {

// One creature's pose, events, probes and control results.
size_t BitsOf(const TickOutputs& outputs, CreatureId creature);

// The clock, and every creature.
size_t BitsOf(const TickOutputs& outputs);

// Whether every pose, event and probe is.
bool IsFinite(const TickOutputs& outputs);

}  // namespace footfall::scenario
