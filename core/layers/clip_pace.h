#pragma once

#include <vector>

#include "core/layers/clip_leg.h"

namespace footfall {

inline constexpr int kPaceSamples = 120;

// At evenly spaced times of a loop, with both of its ends.
std::vector<ClipLeg> SampleLeg(const Anatomy& anatomy, const Clip& clip, int leg, int steps);

// Sets a clip's speed and its stance phase, from how its feet move while they are down.
void MeasurePace(const Anatomy& anatomy, Clip& clip);

}  // namespace footfall
