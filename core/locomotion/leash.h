// How far the body may leave a planted foot behind.
#pragma once

#include "core/locomotion/walker.h"

namespace footfall {

// The seconds for which the foot can stay where it is.
float CanWait(const Walker& walker, const Physique& body, int leg);

// Whether it must lift now, whatever the other feet do.
bool IsDraggedOff(const Walker& walker, const Physique& body, int leg);

}  // namespace footfall
