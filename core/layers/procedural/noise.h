// Smooth noise as a function of time alone, so that it has no state and no tick rate shows in it.
#pragma once

#include <cstdint>

#include "core/math/types.h"

namespace footfall {

// Three unrelated signals from -1 to 1, whose means are zero. The first octave passes through a new
// random value in each of `cycles`, and each further one is twice as quick and half as large.
Vec3 LayeredNoise(uint64_t stream, double cycles, int octaves);

}  // namespace footfall
