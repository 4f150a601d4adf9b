// Wavefront OBJ for ground. Assimp reads coordinates as floats, which are 8 mm apart at 100 km,
// and its errors name no line.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/math/types.h"

namespace footfall {

struct PreciseTriangles {
  std::vector<Point> vertices_m;
  std::vector<std::array<uint32_t, 3>> triangles;
};

// Reads vertices and faces, and ignores the other statements. An error names its line.
absl::StatusOr<PreciseTriangles> ParseObj(std::string_view bytes);

}  // namespace footfall
