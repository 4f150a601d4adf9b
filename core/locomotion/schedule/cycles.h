// Phases of a gait, in cycles.
#pragma once

#include <cmath>

#include "core/math/types.h"

namespace footfall {

// From -1/2 to 1/2. The sum has no bits for a fraction, so it is rounded to whole cycles.
inline float WrapCycles(float cycles) {
  constexpr float kRounder = 0x1.8p23f;
  return cycles - ((cycles + kRounder) - kRounder);
}

// Within 4e-6. It has no branch, since a crowd's phases cannot be predicted.
inline float CosOfCycles(float cycles) {
  const float x = 2 * kPi * (0.25f - std::abs(WrapCycles(cycles)));
  const float s = x * x;
  return x + x * s * ((s * (1.0f / 120) - 1.0f / 6) + s * s * (s * (1.0f / 362880) - 1.0f / 5040));
}

}  // namespace footfall
