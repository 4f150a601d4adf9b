#include "client/cli/scene/hills.h"

#include <algorithm>
#include <cmath>

namespace footfall {

double HillHeight(double x_m, double z_m, float leg_m) {
  const double x = x_m / leg_m;
  const double z = z_m / leg_m;
  return leg_m * (0.55 * std::sin(0.3 * z) * std::cos(0.23 * x) +
                  0.14 * std::sin(0.52 * x + 0.41 * z) + 0.03 * std::sin(1.3 * x - 1.1 * z));
}

Heightfield Hills(const Eigen::AlignedBox3d& area_m, float leg_m) {
  constexpr double kMarginLegs = 8;
  constexpr double kMaxCells = 2048;
  const Point margin_m = Point::Constant(kMarginLegs * leg_m);
  const Point corner_m = area_m.min() - margin_m;
  const Point size_m = area_m.sizes() + 2 * margin_m;
  const double cell_m =
      std::max({leg_m / 4.0, size_m.x() / kMaxCells, size_m.z() / kMaxCells, double{kMinCellM}});

  Heightfield hills{.origin_m = {corner_m.x(), 0, corner_m.z()},
                    .cell_m = static_cast<float>(cell_m),
                    .columns = static_cast<int>(size_m.x() / cell_m) + 2,
                    .rows = static_cast<int>(size_m.z() / cell_m) + 2};
  for (int row = 0; row < hills.rows; ++row) {
    for (int column = 0; column < hills.columns; ++column) {
      hills.heights_m.push_back(static_cast<float>(
          HillHeight(corner_m.x() + column * cell_m, corner_m.z() + row * cell_m, leg_m)));
    }
  }
  return hills;
}

TriangleMesh HillMesh(const Eigen::AlignedBox3d& area_m, float leg_m) {
  const Heightfield hills = Hills(area_m, leg_m);
  const uint32_t width = (hills.columns + 1) / 2;
  TriangleMesh mesh = {.origin_m = hills.origin_m};
  for (int row = 0; row < hills.rows; row += 2) {
    for (int column = 0; column < hills.columns; column += 2) {
      const auto own = static_cast<uint32_t>(mesh.vertices_m.size());
      mesh.vertices_m.emplace_back(
          column * hills.cell_m, hills.heights_m[row * hills.columns + column], row * hills.cell_m);
      if (column == 0 || row == 0) continue;
      mesh.triangles.push_back({own - width - 1, own - width, own - 1});
      mesh.triangles.push_back({own, own - 1, own - width});
    }
  }
  return mesh;
}

}  // namespace footfall
