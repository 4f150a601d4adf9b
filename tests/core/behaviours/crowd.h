// A busy world, for tests of the world itself.
#pragma once

#include <vector>

#include "tests/scenario/scenario.h"

namespace footfall::scenario {

// Curves over hills at every gait, with lossy answers and things to look at. The ids run from 1.
// The first 19 are dogs, which fill one block and part of another; six others follow.
std::vector<Scenario> Crowd();

}  // namespace footfall::scenario
