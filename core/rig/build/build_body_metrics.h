#pragma once

#include <vector>

#include "core/rig/body_metrics.h"
#include "core/rig/build/leg.h"

namespace footfall {

// `spec` has every field filled in.
BodyMetrics BuildBodyMetrics(const Rest& rest, const Parts& parts,
                             const std::vector<MeasuredLeg>& legs, const RigSpec& spec);

}  // namespace footfall
