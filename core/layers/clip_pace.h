#pragma once

#include "core/layers/clip.h"

namespace footfall {

// Sets a clip's speed and its stance phase, from how its feet move while they are down.
void MeasurePace(const Anatomy& anatomy, Clip& clip);

}  // namespace footfall
