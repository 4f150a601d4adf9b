#pragma once

#include <vector>

#include "core/rig/build/rest.h"
#include "core/rig/figure.h"
#include "core/rig/physique.h"

namespace footfall {

// The springs of the figure's ears and tails. `spec` is filled in.
std::vector<SpringLink> MeasureSprings(const Rest& rest, const Figure& figure, const Physique& body,
                                       const RigSpec& spec);

}  // namespace footfall
