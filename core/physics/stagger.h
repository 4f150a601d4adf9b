// What a shove does to a placed body. It reels off its caller's root, and comes back.
#pragma once

#include "core/locomotion/walker.h"
#include "core/physics/jolt.h"

namespace footfall {

void Stagger(const Jolt& jolt, const ScaledBody& body, Walker& walker);

// Comes after each move of a body that is staggering.
void RegainBalance(Walker& walker, const Substep& substep);

}  // namespace footfall
