#pragma once

#include <vector>

#include "core/rig/body_metrics.h"
#include "core/rig/build/rest.h"
#include "core/rig/pose_rig.h"
#include "core/rig/tread.h"

namespace footfall {

// One for each leg.
std::vector<Tread> MeasureTreads(const Rest& rest, const PoseRig& pose_rig,
                                 const BodyMetrics& body);

}  // namespace footfall
