// The built-in hills. They are sized in legs, so that they are as hard for a mouse as for a horse.
#pragma once

#include "core/math/types.h"
#include "core/terrain/ground.h"

namespace footfall {

// Slopes stay under 18 degrees.
double HillHeight(double x_m, double z_m, float leg_m);

// Hills under the whole of `area_m`, whose heights are not read, and for a few legs around it.
// Cells are a quarter of a leg wide, or wider where that would take more than 2,048 a side.
Heightfield Hills(const Eigen::AlignedBox3d& area_m, float leg_m);

// The same, through every second height of each row and column.
TriangleMesh HillMesh(const Eigen::AlignedBox3d& area_m, float leg_m);

}  // namespace footfall
