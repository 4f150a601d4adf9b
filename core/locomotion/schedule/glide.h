// Sliding and sledding: the feet ride over the ground with the body, and take no steps.
#pragma once

#include "core/locomotion/walker.h"

namespace footfall {

// Carries the planted feet along. Steps that are under way land first.
void GlideFeet(Walker& walker, const Substep& substep);

// Brings a foot that was gliding to rest on the ground.
void StopGliding(Foot& foot, const Travel& travel, const Substep& substep);

// A factor on the height of the hips.
constexpr float GlidingHeight(Glide glide) {
  if (glide == Glide::kNone) return 1;
  return glide == Glide::kSliding ? 0.86f : 0.6f;
}

}  // namespace footfall
