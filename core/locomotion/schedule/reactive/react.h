// Stepping without a clock: a foot steps when it is too far from where it would like to be, and
// its turn has come.
#pragma once

#include "core/locomotion/walker.h"

namespace footfall {

// Foretells when each foot will lift. With `lifts`, it lifts those whose turn it is.
void React(Walker& walker, const Substep& substep, bool lifts);

}  // namespace footfall
