#pragma once

#include <vector>

#include "core/rig/build/rest.h"
#include "core/rig/figure.h"
#include "core/rig/physique.h"
#include "core/rig/tread.h"

namespace footfall {

// One for each leg.
std::vector<Tread> MeasureTreads(const Rest& rest, const Figure& figure, const Physique& body);

}  // namespace footfall
