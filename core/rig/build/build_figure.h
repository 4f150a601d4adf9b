#pragma once

#include <vector>

#include "core/rig/build/leg.h"
#include "core/rig/figure.h"
#include "core/rig/physique.h"
#include "core/rig/rig.h"

namespace footfall {

Figure BuildFigure(const Rest& rest, const Parts& parts, const std::vector<MeasuredLeg>& legs,
                   const Physique& body);

float SpineLever(const Figure& figure, const Physique& body);

// Gives each stretchy leg its row, and returns the joints that scale, in the order of their rows.
std::vector<int> AssignScales(Figure& figure);

// For each joint.
std::vector<JointMotion> MotionOf(const Figure& figure);

}  // namespace footfall
