// The built-in stairs: flights that go up and down in turn along Z. They are sized in legs.
#pragma once

#include "core/math/types.h"
#include "core/terrain/ground.h"

namespace footfall {

// Of a ramp through the middle of each tread, which is where a game would put a root.
double StairRampHeight(double x_m, double z_m, float leg_m);

// Level treads and upright risers under the whole of `area_m`, whose heights are not read, and for
// a few legs around it.
TriangleMesh StairMesh(const Eigen::AlignedBox3d& area_m, float leg_m);

}  // namespace footfall
