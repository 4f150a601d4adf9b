#pragma once

#include "core/pose/block.h"
#include "core/simulation/creature.h"

namespace footfall {

// Lays a long body's backbone along its track, as a base under that of any clips.
void WriteTrack(const Creature& creature, int lane, Goals& goals);

}  // namespace footfall
