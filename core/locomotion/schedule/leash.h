// How far the body may leave a planted foot behind.
#pragma once

#include "core/locomotion/walker.h"

namespace footfall {

// The seconds for which the foot can stay where it is.
float CanWait(const Walker& walker, const BodyMetrics& body, int leg);

// Whether it must lift now, whatever the other feet do.
bool IsDraggedOff(const Walker& walker, const BodyMetrics& body, int leg);

// How far from its home, on the level, a foot is left behind.
float LeashOf(const Walker& walker, const BodyMetrics& body);

// A planted foot that is left behind tucks in if the rig's feet do, and is otherwise dragged.
void PullLeashes(Walker& walker, const Substep& substep);

// Draws a foot's placement in to its leash, whatever the foot is doing.
void KeepOnLeash(Walker& walker, const BodyMetrics& body, int leg);

}  // namespace footfall
