// A bounding volume hierarchy over a mesh's triangles.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/terrain/ground.h"

namespace footfall {

struct Bvh {
  static constexpr int kMaxDepth = 72;

  // A leaf is a run of `triangles`. Without a count, `index` is that of a branch.
  struct Node {
    uint32_t index = 0;
    uint32_t triangle_count = 0;
  };

  struct Branch {
    std::array<Eigen::AlignedBox3f, 2> boxes;
    std::array<Node, 2> children;
  };

  Node root;
  std::vector<Branch> branches;
  std::vector<uint32_t> triangles;  // Indices into the mesh's.
};

// A mesh gives the same tree on every machine. It must have passed `ValidateGround`.
Bvh BuildBvh(const TriangleMesh& mesh);

}  // namespace footfall
