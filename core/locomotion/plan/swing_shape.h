#pragma once

#include "core/locomotion/walker.h"

namespace footfall {

// Sets how high a foot swings to its next foothold, how it curls on the way and how it lands.
void ShapeSwing(Walker& walker, int leg, const StepTiming& timing, const Substep& substep);

}  // namespace footfall
