#pragma once

#include "core/skeleton/skeleton.h"

namespace footfall::auto_rig {

// Exporters leave bare nodes under bones all over the body, at the origin or heaped in one place.
// Each becomes a root where it is, so that it is not taken for the end of a limb.
Skeleton WithMarkersDetached(Skeleton skeleton);

}  // namespace footfall::auto_rig
