// What a player's machine sends on firing. Both ends are one build, so it travels as its bytes.
#pragma once

#include <array>

namespace example {

struct Shot {
  double seen_s = 0;  // The time of the poses that were on the screen.
  std::array<double, 3> muzzle_m = {};
  std::array<double, 3> aim_m = {};
};

}  // namespace example
