#pragma once

#include "core/rig/figure.h"
#include "core/rig/joint_map.h"
#include "core/rig/measure/rest.h"

namespace footfall {

JointMap MapJoints(const Rest& rest, const Figure& figure);

}  // namespace footfall
