// Spheres that are thousands of cells wide.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>

#include "core/terrain/ground.h"
#include "core/terrain/sweep.h"

namespace footfall {
namespace {

constexpr int kFineSide = 513;

Heightfield FineField(float cell_m, const std::function<float(float x_m, float z_m)>& height_m) {
  Heightfield field = {.cell_m = cell_m, .columns = kFineSide, .rows = kFineSide};
  for (int row = 0; row < kFineSide; ++row) {
    for (int column = 0; column < kFineSide; ++column) {
      field.heights_m.push_back(
          height_m(static_cast<float>(column) * cell_m, static_cast<float>(row) * cell_m));
    }
  }
  return field;
}

TriangleMesh TopOf(const Heightfield& field) {
  TriangleMesh mesh;
  for (uint32_t i = 0; i < field.heights_m.size(); ++i) {
    const uint32_t column = i % kFineSide;
    const uint32_t row = i / kFineSide;
    mesh.vertices_m.emplace_back(static_cast<float>(column) * field.cell_m, field.heights_m[i],
                                 static_cast<float>(row) * field.cell_m);
    if (column == 0 || row == 0) continue;
    mesh.triangles.push_back({i - kFineSide - 1, i - kFineSide, i - 1});
    mesh.triangles.push_back({i, i - 1, i - kFineSide});
  }
  return mesh;
}

// A search that ran out of boxes would stop far from the contact: there are four times as many
// triangles under each sphere.
TEST(Terrain, WideSphereRestsOnFineGround) {
  static_assert(2 * kFineSide * kFineSide > 4 * Sweep::kMostBoxes);
  constexpr float kCellM = 0.01f;
  std::mt19937 bits(3);
  std::uniform_real_distribution<float> noise(0, 1);
  const std::vector<std::pair<Heightfield, double>> fields_and_errors = {
      {FineField(kCellM, [](float, float) { return 0.0f; }), 1e-6},
      {FineField(kCellM, [&](float, float) { return 0.05f * noise(bits); }), 4e-3},
      {FineField(kCellM, [](float x, float z) { return 0.3f * x + 0.1f * z; }), 4e-3},
      {FineField(kCellM, [](float x, float z) { return 0.1f * std::sin(3 * x) * std::sin(z); }),
       4e-3}};
  for (const auto& [field, error_radii] : fields_and_errors) {
    const TriangleMesh mesh = TopOf(field);
    for (const auto& ground : {BuildGround(field).value(), BuildGround(mesh).value()}) {
      for (int i = 0; i < 24; ++i) {
        const float radius_m = 0.05f * std::pow(2000.0f, noise(bits));
        const Vec3 way = Vec3(i % 2 == 0 ? 0 : 0.01f * noise(bits), -1, 0).normalized();
        const Probe probe = {.origin_m = {2 + noise(bits), 2 * radius_m + 3, 2 + noise(bits)},
                             .direction = way,
                             .length_m = 2 * radius_m + 4,
                             .radius_m = radius_m};
        const Sample sample = ground->Cast(probe);
        ASSERT_EQ(sample.contact, Contact::kHit) << radius_m;
        const Point centre_m = Moved(sample.point_m, sample.normal * radius_m);
        double nearest_m = Sweep::kNever;
        for (const Vec3& vertex_m : mesh.vertices_m) {
          nearest_m = std::min(nearest_m, (vertex_m.cast<double>() - centre_m).norm());
        }
        EXPECT_GT(nearest_m / radius_m, 1 - error_radii) << radius_m;
      }
    }
  }
}

TEST(Terrain, SweepOverAnyGroundEnds) {
  const Probe probe = {.origin_m = {0, 1, 0}, .length_m = 2, .radius_m = 0.1f};
  Sweep sweep(probe, Point::Zero());
  int boxes = 0;
  while (boxes <= Sweep::kMostBoxes && sweep.DistanceTo({-1, 0, -1}, {1, 0, 1}) < 1) ++boxes;
  EXPECT_EQ(boxes, Sweep::kMostBoxes);
}

}  // namespace
}  // namespace footfall
