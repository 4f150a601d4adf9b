// Splits from the top by the surface area heuristic (SAH), over bins: see Wald, "On fast
// Construction of SAH-based Bounding Volume Hierarchies", 2007. Each choice depends on which
// triangles a node has and never on their order, which standard libraries leave differently.
#include "core/terrain/bvh.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <span>
#include <utility>

#include "core/compiler.h"

namespace footfall {
namespace {

using Aabb = Eigen::AlignedBox3f;

constexpr int kMaxBins = 16;  // More make a slightly better tree, more slowly.
// The heuristic can peel off a few triangles at a time. From this depth on, nodes are halved.
constexpr int kMaxSahDepth = Bvh::kMaxDepth - std::bit_width(uint32_t{kMaxGroundTriangles});

struct BoxedTriangle {
  Aabb box;
  uint32_t index = 0;

  float Centre(int axis) const { return (box.min()[axis] + box.max()[axis]) / 2; }
};

float HalfArea(const Aabb& box, float padding_m = 0) {
  const Vec3 size = box.sizes() + Vec3::Constant(padding_m);
  return size.x() * size.y() + size.y() * size.z() + size.z() * size.x();
}

struct Bin {
  Aabb box;
  int count = 0;

  void Add(const Bin& other) {
    box.extend(other.box);
    count += other.count;
  }
  float Cost(float padding_m) const { return HalfArea(box, padding_m) * static_cast<float>(count); }
};

// Equal slices of the centres' range on one axis. The first and the last are never empty.
struct Binning {
  int axis = 0;
  int count = 0;
  double low_m = 0;
  double bins_per_m = 0;

  int BinOf(const BoxedTriangle& triangle) const {
    return std::min(count - 1, static_cast<int>((triangle.Centre(axis) - low_m) * bins_per_m));
  }
};

struct SahSplit {
  Binning binning;
  int left_bins = 0;
  float cost = std::numeric_limits<float>::infinity();
};

FOOTFALL_FLATTEN SahSplit CheapestSplit(std::span<const BoxedTriangle> triangles,
                                        const Binning& binning, float padding_m) {
  std::array<Bin, kMaxBins> bins;
  for (const BoxedTriangle& triangle : triangles) {
    bins[binning.BinOf(triangle)].Add({triangle.box, 1});
  }
  std::array<float, kMaxBins> right_costs = {};
  Bin right;
  for (int i = binning.count - 1; i > 0; --i) {
    right.Add(bins[i]);
    right_costs[i] = right.Cost(padding_m);
  }
  SahSplit best;
  Bin left;
  for (int i = 1; i < binning.count; ++i) {
    left.Add(bins[i - 1]);
    if (const float cost = left.Cost(padding_m) + right_costs[i]; cost < best.cost)
      best = {binning, i, cost};
  }
  return best;
}

// Moves the left child's triangles to the front, and counts them. Neither child is empty.
FOOTFALL_FLATTEN size_t PartitionTriangles(std::span<BoxedTriangle> triangles, int depth) {
  Aabb centres;
  for (const BoxedTriangle& triangle : triangles) centres.extend(triangle.box.center());
  const int bins = static_cast<int>(std::min<size_t>(kMaxBins, triangles.size()));
  const Vec3 spread_m = centres.sizes();
  // Probes are spheres, so boxes are priced as if a little larger. To a ray, long strips of level
  // ground are as good as squares, but a sphere meets far more of them.
  const float padding_m = spread_m.maxCoeff() / kMaxBins;
  SahSplit best;
  for (int axis = 0; axis < 3 && depth < kMaxSahDepth; ++axis) {
    if (spread_m[axis] == 0) continue;
    const Binning binning = {axis, bins, centres.min()[axis], bins / double{spread_m[axis]}};
    const SahSplit split = CheapestSplit(triangles, binning, padding_m);
    if (split.cost < best.cost) best = split;
  }
  if (best.left_bins > 0) {
    const auto is_left = [&](const BoxedTriangle& triangle) {
      return best.binning.BinOf(triangle) < best.left_bins;
    };
    return std::partition(triangles.begin(), triangles.end(), is_left) - triangles.begin();
  }
  const auto widest = static_cast<int>(std::ranges::max_element(spread_m) - spread_m.begin());
  const size_t half = triangles.size() / 2;
  std::ranges::nth_element(triangles, triangles.begin() + half, {}, [&](const auto& triangle) {
    return std::pair(triangle.Centre(widest), triangle.index);
  });
  return half;
}

// Two triangles share a leaf if their boxes mostly overlap, as the halves of a quad do.
bool FitsInALeaf(std::span<const BoxedTriangle> triangles) {
  if (triangles.size() != 2) return triangles.size() == 1;
  const Aabb& a = triangles[0].box;
  const Aabb& b = triangles[1].box;
  return HalfArea(a.merged(b)) <= HalfArea(a) + HalfArea(b);
}

// Adds the subtree of `triangles` to `bvh`, and gives its top and its box.
std::pair<Bvh::Node, Aabb> AddSubtree(std::span<BoxedTriangle> triangles, int depth, Bvh& bvh) {
  if (FitsInALeaf(triangles)) {
    const Bvh::Node leaf = {static_cast<uint32_t>(bvh.triangles.size()),
                            static_cast<uint32_t>(triangles.size())};
    std::ranges::sort(triangles, {}, &BoxedTriangle::index);
    for (const BoxedTriangle& triangle : triangles) bvh.triangles.push_back(triangle.index);
    return {leaf, triangles.front().box.merged(triangles.back().box)};
  }
  const Bvh::Node branch = {static_cast<uint32_t>(bvh.branches.size())};
  bvh.branches.emplace_back();
  const size_t left_count = PartitionTriangles(triangles, depth);
  const auto [left, left_box] = AddSubtree(triangles.first(left_count), depth + 1, bvh);
  const auto [right, right_box] = AddSubtree(triangles.subspan(left_count), depth + 1, bvh);
  bvh.branches[branch.index] = {{left_box, right_box}, {left, right}};
  return {branch, left_box.merged(right_box)};
}

}  // namespace

Bvh BuildBvh(const TriangleMesh& mesh) {
  std::vector<BoxedTriangle> triangles(mesh.triangles.size());
  for (uint32_t i = 0; i < triangles.size(); ++i) {
    triangles[i].index = i;
    for (const uint32_t vertex : mesh.triangles[i])
      triangles[i].box.extend(mesh.vertices_m[vertex]);
  }
  Bvh bvh;
  bvh.triangles.reserve(triangles.size());
  bvh.branches.reserve(triangles.size() - 1);
  bvh.root = AddSubtree(triangles, 0, bvh).first;
  bvh.branches.shrink_to_fit();
  return bvh;
}

}  // namespace footfall
