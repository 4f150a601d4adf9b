#include "core/terrain/ground.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <random>
#include <string>
#include <utility>

namespace footfall {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

class Rng {
 public:
  float Between(float low, float high) { return std::uniform_real_distribution(low, high)(bits_); }
  Vec3 Within(float extent) {
    return {Between(-extent, extent), Between(-extent, extent), Between(-extent, extent)};
  }

  // A third go straight down, as most real probes do.
  Probe ProbeNear(const Point& middle_m, int index) {
    return {.origin_m = Moved(middle_m, Within(2.5f)),
            .direction = index % 3 == 0 ? Vec3(-Vec3::UnitY()) : Within(1).normalized(),
            .length_m = Between(0, 5),
            .radius_m = index % 7 == 0 ? Between(0.3f, 1) : Between(0.005f, 0.2f)};
  }

 private:
  std::mt19937 bits_{7};
};

Heightfield Horizontal(int columns, int rows, float cell_m = 1) {
  return {.cell_m = cell_m,
          .columns = columns,
          .rows = rows,
          .heights_m = std::vector<float>(static_cast<size_t>(columns) * rows)};
}

Heightfield Crags(Rng& rng) {
  Heightfield field = Horizontal(12, 10, 0.375f);
  field.origin_m = {100'000, 30, -50'000};
  for (float& height_m : field.heights_m) height_m = rng.Between(-0.4f, 0.4f);
  return field;
}

void AddTriangle(TriangleMesh& mesh, const Vec3& a, const Vec3& b, const Vec3& c) {
  const auto first = static_cast<uint32_t>(mesh.vertices_m.size());
  mesh.vertices_m.insert(mesh.vertices_m.end(), {a, b, c});
  mesh.triangles.push_back({first, first + 1, first + 2});
}

TriangleMesh Shelf(float height_m, uint32_t surface) {
  TriangleMesh mesh{.surfaces = {surface}};
  AddTriangle(mesh, {-9, height_m, -9}, {9, height_m, -9}, {0, height_m, 9});
  return mesh;
}

// The field's top, and the cliffs around it.
TriangleMesh Triangulated(const Heightfield& field) {
  TriangleMesh mesh{.origin_m = field.origin_m};
  const auto at = [&](int column, int row) -> Vec3 {
    const Vec3 level = Eigen::Vector3i(column, 0, row).cast<float>() * field.cell_m;
    return level + Vec3::UnitY() * field.heights_m[row * field.columns + column];
  };
  const auto add_cliff = [&](const Vec3& a, const Vec3& b) {
    AddTriangle(mesh, a, b, {a.x(), -20, a.z()});
    AddTriangle(mesh, b, {a.x(), -20, a.z()}, {b.x(), -20, b.z()});
  };
  for (int z = 0; z + 1 < field.rows; ++z) {
    for (int x = 0; x + 1 < field.columns; ++x) {
      AddTriangle(mesh, at(x, z), at(x + 1, z), at(x, z + 1));
      AddTriangle(mesh, at(x + 1, z + 1), at(x + 1, z), at(x, z + 1));
    }
    for (const int x : {0, field.columns - 1}) add_cliff(at(x, z), at(x, z + 1));
  }
  for (int x = 0; x + 1 < field.columns; ++x) {
    for (const int z : {0, field.rows - 1}) add_cliff(at(x, z), at(x + 1, z));
  }
  return mesh;
}

double DistanceToMesh(const TriangleMesh& mesh, const Point& point_m) {
  double least_m = std::numeric_limits<double>::infinity();
  for (const auto& triangle : mesh.triangles) {
    const auto corner = [&](int i) -> Point {
      return mesh.vertices_m[triangle[i % 3]].cast<double>() + (mesh.origin_m - point_m);
    };
    const Point normal = (corner(1) - corner(0)).cross(corner(2) - corner(0)).normalized();
    bool over_face = normal.norm() > 0;
    for (int i = 0; i < 3; ++i) {
      const Point from = corner(i);
      const Point edge = corner(i + 1) - from;
      const double share = std::clamp(-from.dot(edge) / (edge.squaredNorm() + 1e-30), 0.0, 1.0);
      least_m = std::min(least_m, (from + share * edge).norm());
      over_face = over_face && from.cross(edge).dot(normal) >= 0;
    }
    if (over_face) least_m = std::min(least_m, std::abs(corner(0).dot(normal)));
  }
  return least_m;
}

// Brute force that shares nothing with the sweep: advance by the clearance until there is none.
double CreepToContact(const TriangleMesh& mesh, const Probe& probe) {
  double travel_m = 0;
  while (travel_m <= probe.length_m) {
    const Point centre_m = probe.origin_m + probe.direction.cast<double>() * travel_m;
    const double clearance_m = DistanceToMesh(mesh, centre_m) - probe.radius_m;
    if (clearance_m < 1e-8) break;
    travel_m += clearance_m;
  }
  return travel_m;
}

void ExpectBruteForceAgrees(const TriangleMesh& mesh, const Probe& probe, const Sample& sample) {
  const double travel_m = CreepToContact(mesh, probe);
  ASSERT_EQ(sample.contact, travel_m == 0               ? Contact::kStartedInside
                            : travel_m > probe.length_m ? Contact::kMiss
                                                        : Contact::kHit);
  if (sample.contact != Contact::kHit) return;
  const Point centre_m = probe.origin_m + probe.direction.cast<double>() * travel_m;
  EXPECT_LT(DistanceToMesh(mesh, sample.point_m), 1e-6);
  EXPECT_LT((Moved(sample.point_m, sample.normal * probe.radius_m) - centre_m).norm(), 1e-5);
  EXPECT_NEAR(sample.normal.norm(), 1, 1e-6);
}

Probe Down(const Point& origin_m, float radius_m) {
  return {.creature = 3, .id = 5, .origin_m = origin_m, .length_m = 10, .radius_m = radius_m};
}

template <typename Shape>
void ExpectRefused(Shape shape, const std::function<void(Shape&)>& spoil, const std::string& lead) {
  spoil(shape);
  const absl::Status status = BuildGround(std::move(shape)).status();
  EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument) << lead;
  EXPECT_EQ(std::string(status.message()).substr(0, lead.size()), lead);
}

TEST(Terrain, MeshSweepMatchesBruteForce) {
  Rng rng;
  TriangleMesh mesh{.origin_m = {-100'000, 5, 70'000}};
  for (int i = 0; i < 80; ++i) {
    const Vec3 a = rng.Within(2);
    const Vec3 b = a + rng.Within(1);
    AddTriangle(mesh, a, b, i % 10 == 0 ? b : Vec3(a + rng.Within(1)));
  }
  const auto ground = BuildGround(mesh).value();
  std::array<int, 3> contacts{};
  for (int i = 0; i < 1500; ++i) {
    SCOPED_TRACE(i);
    const Probe probe = rng.ProbeNear(mesh.origin_m, i);
    const Sample sample = ground->Cast(probe);
    ExpectBruteForceAgrees(mesh, probe, sample);
    ++contacts[static_cast<int>(sample.contact)];
  }
  EXPECT_GT(std::ranges::min(contacts), 100);
}

TEST(Terrain, HeightfieldSweepMatchesBruteForce) {
  Rng rng;
  const Heightfield field = Crags(rng);
  const TriangleMesh mesh = Triangulated(field);
  const auto ground = BuildGround(field).value();
  const auto shell = BuildGround(mesh).value();
  int hits = 0;
  for (int i = 0; i < 1500; ++i) {
    SCOPED_TRACE(i);
    const Probe probe = rng.ProbeNear(field.origin_m + Point(2, 0.5, 1.7), i);
    const Sample sample = ground->Cast(probe);
    const Probe skyward{.origin_m = probe.origin_m, .direction = Vec3::UnitY(), .length_m = 10};
    if (shell->Cast(skyward).contact == Contact::kHit) {
      EXPECT_EQ(sample.contact, Contact::kStartedInside);
    } else {
      ExpectBruteForceAgrees(mesh, probe, sample);
    }
    hits += sample.contact == Contact::kHit ? 1 : 0;
  }
  EXPECT_GT(hits, 200);
}

TEST(Terrain, RayNeverSlipsThroughASeam) {
  Rng rng;
  const Heightfield field = Crags(rng);
  const TriangleMesh mesh = Triangulated(field);
  const std::array grounds = {BuildGround(field).value(), BuildGround(mesh).value()};
  for (const Vec3& vertex_m : mesh.vertices_m) {
    if (vertex_m.y() < -1) continue;
    const Point target_m = Moved(field.origin_m, vertex_m);
    for (const auto& ground : grounds) {
      const Sample sample = ground->Cast(Down(target_m + Point::UnitY(), 0));
      ASSERT_EQ(sample.contact, Contact::kHit);
      EXPECT_LT((sample.point_m - target_m).norm(), 1e-6);
      EXPECT_GT(sample.normal.y(), 0);
    }
  }
}

TEST(Terrain, LongSweepFindsALoneSpike) {
  Heightfield field = Horizontal(1025, 700);
  field.heights_m[600 * 1025 + 900] = 2;
  const Sample sample = BuildGround(field).value()->Cast(
      {.origin_m = {-50, 1, 600}, .direction = Vec3::UnitX(), .length_m = 2000});
  ASSERT_EQ(sample.contact, Contact::kHit);
  EXPECT_NEAR(sample.point_m.x(), 899.5, 1e-6);
}

TEST(Terrain, HeightfieldHitTakesTheNearestSurface) {
  Heightfield field = Horizontal(2, 2);
  field.surfaces = {10, 11, 12, 13};
  const auto ground = BuildGround(field).value();
  EXPECT_EQ(ground->Cast(Down({0.6, 1, 0.4}, 0.1f)).surface, 11);
  EXPECT_EQ(ground->Cast(Down({0.4, 1, 0.6}, 0.1f)).surface, 12);
}

TEST(Terrain, JoinedGroundGivesTheFirstContact) {
  std::vector<std::unique_ptr<Ground>> parts;
  for (const uint32_t level : {1, 3, 2}) {
    parts.push_back(BuildGround(Shelf(static_cast<float>(level), level)).value());
  }
  const auto ground = JoinGrounds(std::move(parts));
  EXPECT_EQ(ground->Cast(Down({0, 5, 0}, 0.1f)).surface, 3);
  EXPECT_EQ(ground->Cast(Down({0, 2.5, 0}, 0.1f)).surface, 2);
  EXPECT_EQ(ground->Cast(Down({0, 2.05, 0}, 0.1f)).contact, Contact::kStartedInside);
  const Sample miss = ground->Cast(Down({50, 5, 0}, 0.1f));
  EXPECT_EQ(miss.contact, Contact::kMiss);
  EXPECT_EQ(miss.creature, 3);
  EXPECT_EQ(miss.probe, 5);
}

TEST(Terrain, FirstOfManyEqualTrianglesWins) {
  TriangleMesh mesh = Shelf(0, 1);
  mesh.triangles.resize(5000, {0, 1, 2});
  mesh.surfaces.resize(5000, 2);
  EXPECT_EQ(BuildGround(mesh).value()->Cast(Down({0, 1, 0}, 0.1f)).surface, 1);
}

TEST(Terrain, ProbeThatIsNotFiniteMisses) {
  for (const auto& ground :
       {BuildGround(Horizontal(3, 3)).value(), BuildGround(Shelf(0, 0)).value()}) {
    EXPECT_EQ(ground->Cast(Down({kNan, 1, 1}, 0.1f)).contact, Contact::kMiss);
    EXPECT_EQ(ground->Cast(Down({1, 1, 1}, kNan)).contact, Contact::kMiss);
  }
}

TEST(Terrain, BadHeightfieldIsRefusedByField) {
  const auto expect = [](auto spoil, const std::string& lead) {
    ExpectRefused<Heightfield>(Horizontal(3, 2), spoil, "heightfield." + lead);
  };
  expect([](auto& field) { field.origin_m.x() = 2e9; }, "origin_m: ");
  expect([](auto& field) { field.cell_m = 0; }, "cell_m: 0 is not from 0.001 to 1000");
  expect([](auto& field) { field.columns = 1; }, "columns: ");
  expect([](auto& field) { field.rows = 8194; }, "rows: there are 8194; the limits are 2 and 8193");
  expect([](auto& field) { field.heights_m.pop_back(); }, "heights_m: there are 5; ");
  expect([](auto& field) { field.heights_m[4] = kNan; }, "heights_m[4]: not finite");
  expect([](auto& field) { field.surfaces = {1}; }, "surfaces: ");
}

TEST(Terrain, BadMeshIsRefusedByField) {
  const auto expect = [](auto spoil, const std::string& lead) {
    ExpectRefused<TriangleMesh>(Shelf(0, 0), spoil, "mesh." + lead);
  };
  expect([](auto& mesh) { mesh.origin_m.y() = kNan; }, "origin_m: ");
  expect([](auto& mesh) { mesh.triangles.clear(); }, "triangles: there are 0");
  expect([](auto& mesh) { mesh.triangles.resize(kMaxGroundTriangles + 1); }, "triangles: ");
  expect([](auto& mesh) { mesh.vertices_m[2].z() = 3e30f; }, "vertices_m[2]: ");
  expect([](auto& mesh) { mesh.triangles[0][1] = 3; }, "triangles[0]: no vertex 3");
  expect([](auto& mesh) { mesh.surfaces = {1, 2}; }, "surfaces: ");
}

}  // namespace
}  // namespace footfall
