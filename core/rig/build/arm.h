#pragma once

#include <vector>

#include "core/rig/build/rest.h"
#include "core/rig/figure.h"
#include "core/rig/physique.h"

namespace footfall {

// Finds how an arm is carried at ease, whatever pose it was modelled in: a person's hangs, a
// spread wing folds back, and any other stays. The caller fills in the bones.
ArmFigure MeasureArm(const Rest& rest, const Parts& parts, const std::vector<int>& arm,
                     const Physique& body);

}  // namespace footfall
