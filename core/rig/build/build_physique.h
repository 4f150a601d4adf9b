#pragma once

#include <vector>

#include "core/rig/build/leg.h"
#include "core/rig/physique.h"

namespace footfall {

// `spec` has every field filled in.
Physique BuildPhysique(const Rest& rest, const Parts& parts, const std::vector<MeasuredLeg>& legs,
                       const RigSpec& spec);

}  // namespace footfall
