#include "tests/scenario/terrain.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace footfall::scenario {
namespace {

constexpr float kSkyM = 1000;

void AddStrips(TriangleMesh& mesh, const std::vector<Strip>& strips) {
  for (const Strip& strip : strips) {
    const auto first = static_cast<uint32_t>(mesh.vertices_m.size());
    for (const auto& [z_m, y_m] : strip.corners) {
      mesh.vertices_m.emplace_back(Point(strip.right_x_m, y_m, z_m).cast<float>());
      mesh.vertices_m.emplace_back(Point(strip.left_x_m, y_m, z_m).cast<float>());
    }
    for (uint32_t i = first; i + 2 < mesh.vertices_m.size(); ++i) {
      mesh.triangles.push_back({i, i + 1, i + 2});
      mesh.surfaces.push_back(strip.surface);
    }
  }
}

}  // namespace

std::optional<Sample> Terrain::FloorAt(const Point& point_m) const {
  const Sample sample =
      floor_->Cast({.origin_m = {point_m.x(), kSkyM, point_m.z()}, .length_m = 2 * kSkyM});
  return sample.contact == Contact::kHit ? std::optional(sample) : std::nullopt;
}

double Terrain::Clearance(const Point& point_m) const {
  const std::optional<Sample> floor = FloorAt(point_m);
  if (!floor) return std::numeric_limits<double>::infinity();
  double clearance_m = (point_m.y() - floor->point_m.y()) * floor->normal.y();
  if (clearance_m >= 0) return clearance_m;
  // A toe that is just inside a riser is not a whole stair deep.
  for (const float way : {-1.0f, 1.0f}) {
    const Sample exit =
        floor_->Cast({.origin_m = point_m, .direction = {0, 0, way}, .length_m = 1});
    if (exit.contact != Contact::kHit) continue;
    clearance_m = std::max(clearance_m, -(exit.point_m - point_m).norm());
  }
  return clearance_m;
}

Terrain Strips(const std::vector<Strip>& floors, const std::vector<Strip>& ceilings) {
  TriangleMesh mesh;
  AddStrips(mesh, floors);
  std::shared_ptr<const Ground> floor = BuildGround(mesh).value();
  if (ceilings.empty()) return Terrain(std::move(floor));
  AddStrips(mesh, ceilings);
  return {std::move(floor), BuildGround(mesh).value()};
}

Terrain Flat() { return Slope(0); }

Terrain Slope(double angle_rad, uint32_t surface) {
  const auto top_m = static_cast<float>(kTerrainEdgeM * std::tan(angle_rad));
  return Terrain(BuildGround(Heightfield{.origin_m = {-kTerrainEdgeM, 0, -kTerrainEdgeM},
                                         .cell_m = 2 * kTerrainEdgeM,
                                         .columns = 2,
                                         .rows = 2,
                                         .heights_m = {-top_m, -top_m, top_m, top_m},
                                         .surfaces = std::vector(4, surface)})
                     .value());
}

Terrain Walls(const std::vector<Wall>& walls) {
  TriangleMesh mesh;
  AddStrips(mesh, {Strip()});
  std::shared_ptr<const Ground> floor = BuildGround(mesh).value();
  for (const Wall& wall : walls) {
    const auto first = static_cast<uint32_t>(mesh.vertices_m.size());
    for (const Point& foot_m : {wall.from_m, wall.to_m}) {
      mesh.vertices_m.emplace_back(foot_m.cast<float>());
      mesh.vertices_m.emplace_back((foot_m + wall.rise_m).cast<float>());
    }
    for (const uint32_t i : {first, first + 1}) {
      mesh.triangles.push_back({i, i + 1, i + 2});
      mesh.surfaces.push_back(wall.surface);
    }
  }
  return {std::move(floor), BuildGround(mesh).value()};
}

Terrain Hills() {
  constexpr int kSide = 401;
  constexpr double kCellM = 0.125;
  Heightfield field{.origin_m = {-25, 0, -25}, .cell_m = kCellM, .columns = kSide, .rows = kSide};
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      const double x = field.origin_m.x() + column * kCellM;
      const double z = field.origin_m.z() + row * kCellM;
      field.heights_m.push_back(static_cast<float>(0.2 * std::sin(0.8 * x + 1) * std::sin(0.9 * z) +
                                                   0.05 * std::sin(2 * z + 1.5 * x)));
    }
  }
  return Terrain(BuildGround(std::move(field)).value());
}

Terrain Stairs(double rise_m, double run_m, int steps) {
  Strip strip{.corners = {{-kTerrainEdgeM, 0}}};
  double z_m = 1.5;
  double y_m = 0;
  for (int i = 1; i <= 2 * steps; ++i) {
    strip.corners.push_back({z_m, y_m});
    y_m += i <= steps ? rise_m : -rise_m;
    strip.corners.push_back({z_m, y_m});
    z_m += i == steps ? 2 : run_m;
  }
  strip.corners.push_back({kTerrainEdgeM, 0});
  return Strips({strip});
}

}  // namespace footfall::scenario
