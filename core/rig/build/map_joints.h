#pragma once

#include "core/rig/build/rest.h"
#include "core/rig/figure.h"
#include "core/rig/joint_map.h"

namespace footfall {

JointMap MapJoints(const Rest& rest, const Figure& figure);

}  // namespace footfall
