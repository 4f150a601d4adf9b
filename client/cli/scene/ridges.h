// Square ridges that run along X, for a crowd to climb over.
#pragma once

#include "core/terrain/ground.h"
#include "core/world/inputs.h"

namespace footfall {

// Folds a root onto them, whatever its height. Its z is the way along their floors, walls and tops.
Root OverRidges(const Root& level, float leg_m);

// Enough for the roots of that area, before they are folded.
TriangleMesh RidgeMesh(const Eigen::AlignedBox3d& area_m, float leg_m);

}  // namespace footfall
