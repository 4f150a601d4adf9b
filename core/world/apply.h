#pragma once

#include <vector>

#include "core/world/inputs.h"
#include "core/world/outputs.h"
#include "core/world/state.h"

namespace footfall {

// Applies a tick that has passed `CheckTick`. What is refused is left out, and added to `failures`.
void ApplyInputs(const TickInputs& inputs, WorldState& world, std::vector<Failure>& failures);

}  // namespace footfall
