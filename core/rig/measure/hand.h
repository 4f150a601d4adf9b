#pragma once

#include <vector>

#include "core/rig/figure.h"
#include "core/rig/measure/rest.h"

namespace footfall {

// Curls the fingers under a wrist as a hand at ease does, if the model holds them out straight.
void RelaxHand(const Rest& rest, int wrist, std::vector<RelaxedJoint>& relaxed);

}  // namespace footfall
