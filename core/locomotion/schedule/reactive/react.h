// Stepping without a clock: a foot steps when it is too far from where it would like to be, and
// its turn has come.
#pragma once

#include "core/locomotion/walker.h"

namespace footfall {

// Lifts the feet whose turn it is, and foretells when the rest will lift.
void React(Walker& walker, const Substep& substep);

}  // namespace footfall
