#pragma once

#include <vector>

#include "core/rig/figure.h"
#include "core/rig/measure/bones.h"
#include "core/rig/measure/rest.h"

namespace footfall {

// Curls the fingers under a wrist as a hand at ease does, if the model holds them out straight.
std::vector<ArmFigure::Finger> RelaxHand(const Rest& rest, int wrist, const Bones& bones);

}  // namespace footfall
