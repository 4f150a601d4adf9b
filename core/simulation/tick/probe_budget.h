// Keeps a tick's probes within what the caller can afford.
#pragma once

#include <cstdint>
#include <vector>

#include "core/simulation/state.h"

namespace footfall {

// Leaves the `most` most urgent of `probes`, in their order. With zero it leaves them all.
// The others are taken back by their creatures, and are more urgent when they are asked again.
void ApplyProbeBudget(uint32_t most, WorldState& world, std::vector<Probe>& probes);

}  // namespace footfall
