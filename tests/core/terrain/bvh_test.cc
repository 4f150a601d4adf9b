#include "core/terrain/bvh.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace footfall {
namespace {

void AddShard(TriangleMesh& mesh, const Vec3& corner_m, float size_m) {
  const auto first = static_cast<uint32_t>(mesh.vertices_m.size());
  mesh.vertices_m.insert(mesh.vertices_m.end(), {corner_m, corner_m + Vec3(size_m, size_m, 0),
                                                 corner_m + Vec3(0, 0, size_m)});
  mesh.triangles.push_back({first, first + 1, first + 2});
}

// On a coarse lattice, so that many centres and costs are equal.
TriangleMesh Rubble() {
  std::mt19937 bits(5);
  const auto next = [&] { return static_cast<float>(bits() % 12) / 4; };
  TriangleMesh mesh;
  for (int i = 0; i < 5000; ++i) {
    const Vec3 corner_m{next(), next(), next()};
    AddShard(mesh, corner_m, next());
  }
  return mesh;
}

// Expects `box` to hold all that is under `node`, and gives the depth of that.
int CheckSubtree(const TriangleMesh& mesh, const Bvh& bvh, Bvh::Node node,
                 const Eigen::AlignedBox3f& box, std::vector<uint32_t>& reached) {
  for (uint32_t i = 0; i < node.triangle_count; ++i) {
    reached.push_back(bvh.triangles[node.index + i]);
    for (const uint32_t vertex : mesh.triangles[reached.back()]) {
      EXPECT_TRUE(box.contains(mesh.vertices_m[vertex]));
    }
  }
  if (node.triangle_count > 0) return 0;
  const auto& [boxes, children] = bvh.branches[node.index];
  return 1 + std::max(CheckSubtree(mesh, bvh, children[0], box.intersection(boxes[0]), reached),
                      CheckSubtree(mesh, bvh, children[1], box.intersection(boxes[1]), reached));
}

TEST(Bvh, HoldsEachTriangleOnceWithinItsDepth) {
  TriangleMesh lone;
  AddShard(lone, Vec3::Zero(), 1);
  TriangleMesh copies = lone;
  copies.triangles.resize(5000, {0, 1, 2});
  TriangleMesh dust;  // Without area, and ever closer together, down to the least float.
  for (int i = 0; i < 5000; ++i) {
    AddShard(dust, Vec3::Unit(i % 3) * std::ldexp(1.0f, 19 - i % 170), 0);
  }

  const Vec3 limit_m = Vec3::Constant(kMaxGroundOffsetM);
  for (const TriangleMesh& mesh : {lone, copies, dust, Rubble()}) {
    const Bvh bvh = BuildBvh(mesh);
    std::vector<uint32_t> reached;
    EXPECT_LE(CheckSubtree(mesh, bvh, bvh.root, {-limit_m, limit_m}, reached), Bvh::kMaxDepth);
    std::vector<uint32_t> all(mesh.triangles.size());
    std::iota(all.begin(), all.end(), 0);
    std::ranges::sort(reached);
    EXPECT_EQ(reached, all);
  }
}

TEST(Bvh, LevelGroundIsCutIntoSquaresAndNotStrips) {
  TriangleMesh mesh;
  for (int i = 0; i < 4096; ++i)
    AddShard(mesh, Eigen::Vector3i(i % 64, 0, i / 64).cast<float>(), 1);
  for (Vec3& vertex_m : mesh.vertices_m) vertex_m.y() = 0;
  for (const Bvh::Branch& branch : BuildBvh(mesh).branches) {
    const Vec3 size_m = branch.boxes[0].sizes();
    ASSERT_LE(size_m.maxCoeff(), 4 * std::min(size_m.x(), size_m.z()));
  }
}

// So neither does it depend on the order in which a standard library partitions them.
TEST(Bvh, BoxesDoNotDependOnTheOrderOfTriangles) {
  TriangleMesh mesh;
  std::mt19937 bits(5);
  for (int i = 0; i < 4096; ++i) {
    AddShard(mesh, Eigen::Vector3i(i % 16, i / 16 % 16, i / 256).cast<float>(), 0.5f);
  }
  const Bvh ordered = BuildBvh(mesh);
  std::ranges::shuffle(mesh.triangles, bits);
  const Bvh shuffled = BuildBvh(mesh);
  EXPECT_TRUE(std::ranges::equal(
      ordered.branches, shuffled.branches, [](const Bvh::Branch& a, const Bvh::Branch& b) {
        return a.boxes[0].isApprox(b.boxes[0], 0) && a.boxes[1].isApprox(b.boxes[1], 0);
      }));
}

}  // namespace
}  // namespace footfall
