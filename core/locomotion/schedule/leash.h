#pragma once

#include "core/locomotion/walker.h"

namespace footfall {

// A planted foot that is left behind tucks in if the rig's feet do, and is otherwise dragged.
void PullLeashes(Walker& walker, const Substep& substep);

}  // namespace footfall
