// Quick bounds on the bytes that the parts of a tick take in a request.
#pragma once

#include <cstddef>

#include "core/world/inputs.h"

namespace footfall {

size_t MostWireBytes(const CreatureInput& input);
size_t MostWireBytes(const TickInputs& inputs);

}  // namespace footfall
