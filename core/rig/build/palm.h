#pragma once

#include <vector>

#include "core/rig/build/rest.h"
#include "core/rig/physique.h"

namespace footfall {

// Finds what it takes to lay an arm's palm on a wall. `arm` runs from the shoulder to the wrist.
ArmPhysique MeasurePalm(const Rest& rest, const std::vector<int>& arm);

}  // namespace footfall
