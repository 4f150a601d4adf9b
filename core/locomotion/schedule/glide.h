// Sliding and sledding: the feet ride over the ground with the body, and take no steps.
#pragma once

#include "core/locomotion/walker.h"

namespace footfall {

// Lets steps that are under way land, and carries the planted feet along.
void GlideFeet(Walker& walker, const Substep& substep);

// Brings any foot that was gliding to rest on the ground.
void StopGliding(Walker& walker, const Substep& substep);

// A factor on the height of the hips.
float GlidingHeight(Glide glide);

}  // namespace footfall
