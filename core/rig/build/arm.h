#pragma once

#include <vector>

#include "core/rig/body_metrics.h"
#include "core/rig/build/rest.h"
#include "core/rig/pose_rig.h"

namespace footfall {

// Finds how an arm is carried at ease, whatever pose it was modelled in: a person's hangs, a
// spread wing folds back, and any other stays. The caller fills in the bones.
ArmRig MeasureArm(const Rest& rest, const Parts& parts, const std::vector<int>& arm,
                  const BodyMetrics& body);

}  // namespace footfall
