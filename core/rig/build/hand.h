#pragma once

#include <vector>

#include "core/rig/build/bones.h"
#include "core/rig/build/rest.h"
#include "core/rig/pose_rig.h"

namespace footfall {

// Curls the fingers under a wrist as a hand at ease does, if the model holds them out straight.
std::vector<ArmRig::Finger> RelaxHand(const Rest& rest, int wrist, const Bones& bones);

}  // namespace footfall
