// How much memory a world holds for its creatures.
#pragma once

#include <cstddef>

#include "core/simulation/state.h"

namespace footfall {

// Counts room that is reserved as well as used, and the allocator's header on each piece.
size_t FootprintOf(const WorldState& world);

}  // namespace footfall
