#pragma once

#include <vector>

#include "core/rig/body_metrics.h"
#include "core/rig/build/rest.h"

namespace footfall {

// Finds what it takes to lay an arm's palm on a wall. `arm` runs from the shoulder to the wrist.
ArmMetrics MeasurePalm(const Rest& rest, const std::vector<int>& arm);

}  // namespace footfall
