// The layers' part of the goals.
#pragma once

#include "core/pose/block.h"
#include "core/simulation/creature.h"

namespace footfall {

// Call once for each block in each tick, before its creatures write.
void ClearLayers(Goals& goals);
std::vector<BaseRows>& UseBase(int bones, Goals& goals);

void WriteLayers(const Creature& creature, int lane, Goals& goals);

// Adds to a bone's frame in its own axes, after the head is aimed and before the feet are solved.
// Legs keep to their feet, so of a leg only the toes and what hangs from it take any.
void AddToBone(const Creature& creature, int bone, BoneFrame added, int lane, Goals& goals);

}  // namespace footfall
