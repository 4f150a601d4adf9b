// A game would fill these from its own assets. Any joint order, names and axes will do.
#pragma once

#include "core/rig/rig.h"

namespace example {

footfall::Skeleton SoldierSkeleton();

// Auto-rigging finds the legs and all else that this leaves open.
footfall::RigSpec SoldierSpec();

}  // namespace example
