#pragma once

#include <span>

#include "core/math/types.h"
#include "core/terrain/ground.h"

namespace footfall {

// A line of corners, drawn out along X from `low_x_m` to `high_x_m`. Their own x is not read.
TriangleMesh StripMesh(std::span<const Point> corners_m, double low_x_m, double high_x_m);

}  // namespace footfall
