// A busy world in which some creatures are taken in hand.
#pragma once

#include <vector>

#include "tests/scenario/scenario.h"

namespace footfall::scenario {

// Twenty bipeds of one rig, which has an effector, a reach, limits and a constraint. They walk
// along a wall and do not see each other. The ids run from 1.
std::vector<Scenario> Puppets();

// The same, with every third one, from the first on, holding controls and setting channels.
std::vector<Scenario> HandledPuppets();

}  // namespace footfall::scenario
