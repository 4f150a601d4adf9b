// Shares each flinch among the bones that carry the one which was struck.
#pragma once

#include "core/pose/block.h"
#include "core/simulation/creature.h"

namespace footfall {

void WriteFlinches(const Creature& creature, int lane, Goals& goals);

}  // namespace footfall
