// Ground that answers probes, for a world that hosts its own.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "core/math/types.h"
#include "core/world/probe.h"

namespace footfall {

inline constexpr int kMaxGroundParts = 256;
inline constexpr int kMaxHeightfieldSide = 8193;  // Columns, and rows.
inline constexpr float kMinCellM = 0.001f;
inline constexpr float kMaxCellM = 1000;
inline constexpr int kMaxGroundTriangles = 4'000'000;
inline constexpr int kMaxGroundVertices = 3 * kMaxGroundTriangles;
inline constexpr float kMaxGroundOffsetM = 1e6f;  // Of a height or a vertex, from its origin.
inline constexpr double kMaxGroundOriginM = 1e9;

// Heights on a square grid. The cell at (column, row) is two triangles, split from its corner
// (column + 1, row) to (column, row + 1). It is solid below, and past its border there is nothing.
struct Heightfield {
  Point origin_m = Point::Zero();  // Of the first height.
  float cell_m = 1;
  int columns = 0;                 // Along +X.
  int rows = 0;                    // Along +Z.
  std::vector<float> heights_m;    // Row by row, above the origin.
  std::vector<uint32_t> surfaces;  // One per height, or none.
};

// Triangles of either winding.
struct TriangleMesh {
  Point origin_m = Point::Zero();
  std::vector<Vec3> vertices_m;  // From the origin.
  std::vector<std::array<uint32_t, 3>> triangles;
  std::vector<uint32_t> surfaces;  // One per triangle, or none.
};

using GroundPart = std::variant<Heightfield, TriangleMesh>;

// Immutable, so any number of threads may cast at once.
class Ground {
 public:
  virtual ~Ground() = default;

  // Sweeps the probe's sphere to its first contact. The normal points from the contact to the
  // sphere's centre. A radius of zero casts a ray, and a probe that is not finite misses.
  virtual Sample Cast(const Probe& probe) const = 0;

  // Says that it is about to be cast, so that memory can be fetched meanwhile.
  virtual void Prefetch(const Probe& /*probe*/) const {}
};

// Errors name the field: heightfield.heights_m[7]: not finite, or over 1e+06 m from the origin
absl::StatusOr<std::unique_ptr<Ground>> BuildGround(Heightfield heightfield);
absl::StatusOr<std::unique_ptr<Ground>> BuildGround(TriangleMesh mesh);

// Null without parts.
absl::StatusOr<std::unique_ptr<Ground>> BuildGround(std::vector<GroundPart> parts);

// The first contact on any of the parts.
std::unique_ptr<Ground> JoinGrounds(std::vector<std::unique_ptr<Ground>> parts);

}  // namespace footfall
