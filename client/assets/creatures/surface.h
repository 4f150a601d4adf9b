// The surface of a set of lumps, as a distance field and as triangles.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "client/assets/creatures/sculpture.h"

namespace footfall::sculpt {

struct Distance {
  float metres = 0;  // Negative inside.
  Vec3 outward = Vec3::UnitY();
};

Distance DistanceTo(const Shape& shape, const Vec3& point);

struct Surface {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<uint32_t> indices;
};

// Surface nets: one vertex in each cell that the surface crosses, and a quad across each such edge.
Surface Triangulate(std::span<const Lump> lumps, float cell_m);

}  // namespace footfall::sculpt
