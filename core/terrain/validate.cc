#include "core/terrain/validate.h"

#include <cmath>
#include <cstddef>

#include "absl/strings/str_format.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

template <typename... Args>
absl::Status BadGround(const absl::FormatSpec<Args...>& format, const Args&... args) {
  return absl::InvalidArgumentError(absl::StrFormat(format, args...));
}

absl::Status CheckOrigin(const char* field, const Point& origin_m) {
  if ((origin_m.array().abs() <= kMaxGroundOriginM).all()) return absl::OkStatus();
  return BadGround("%s: not finite, or over %g m", field, kMaxGroundOriginM);
}

absl::Status CheckCount(const char* field, ptrdiff_t count, int least, int most) {
  if (count >= least && count <= most) return absl::OkStatus();
  return BadGround("%s: there are %d; the limits are %d and %d", field, count, least, most);
}

absl::Status CheckSurfaces(const char* field, size_t count, size_t expected, const char* owner) {
  if (count == 0 || count == expected) return absl::OkStatus();
  return BadGround("%s: there are %d; give one per %s (%d), or none", field, count, owner,
                   expected);
}

absl::Status TooFar(const char* field, size_t index) {
  return BadGround("%s[%d]: not finite, or over %g m from the origin", field, index,
                   kMaxGroundOffsetM);
}

}  // namespace

absl::Status ValidateGround(const Heightfield& heightfield) {
  const auto& [origin_m, cell_m, columns, rows, heights_m, surfaces] = heightfield;
  FOOTFALL_RETURN_IF_ERROR(CheckOrigin("heightfield.origin_m", origin_m));
  if (!(cell_m >= kMinCellM && cell_m <= kMaxCellM)) {
    return BadGround("heightfield.cell_m: %g is not from %g to %g", cell_m, kMinCellM, kMaxCellM);
  }
  FOOTFALL_RETURN_IF_ERROR(CheckCount("heightfield.columns", columns, 2, kMaxHeightfieldSide));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("heightfield.rows", rows, 2, kMaxHeightfieldSide));
  if (const int expected = columns * rows; std::ssize(heights_m) != expected) {
    return BadGround("heightfield.heights_m: there are %d; %d columns by %d rows need %d",
                     heights_m.size(), columns, rows, expected);
  }
  for (size_t i = 0; i < heights_m.size(); ++i) {
    if (!(std::abs(heights_m[i]) <= kMaxGroundOffsetM)) return TooFar("heightfield.heights_m", i);
  }
  return CheckSurfaces("heightfield.surfaces", surfaces.size(), heights_m.size(), "height");
}

absl::Status ValidateGround(const TriangleMesh& mesh) {
  const auto& [origin_m, vertices_m, triangles, surfaces] = mesh;
  FOOTFALL_RETURN_IF_ERROR(CheckOrigin("mesh.origin_m", origin_m));
  FOOTFALL_RETURN_IF_ERROR(
      CheckCount("mesh.triangles", std::ssize(triangles), 1, kMaxGroundTriangles));
  FOOTFALL_RETURN_IF_ERROR(
      CheckCount("mesh.vertices_m", std::ssize(vertices_m), 3, kMaxGroundVertices));
  for (size_t i = 0; i < vertices_m.size(); ++i) {
    if (!(vertices_m[i].array().abs() <= kMaxGroundOffsetM).all()) {
      return TooFar("mesh.vertices_m", i);
    }
  }
  for (size_t i = 0; i < triangles.size(); ++i) {
    for (const uint32_t vertex : triangles[i]) {
      if (vertex < vertices_m.size()) continue;
      return BadGround("mesh.triangles[%d]: no vertex %d; they run from 0 to %d", i, vertex,
                       vertices_m.size() - 1);
    }
  }
  return CheckSurfaces("mesh.surfaces", surfaces.size(), triangles.size(), "triangle");
}

}  // namespace footfall
