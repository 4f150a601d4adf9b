#include "client/cli/demo/shapes.h"

#include <cmath>

namespace footfall {

void AddBox(const Vec3& least_m, const Vec3& most_m, Surface surface, TriangleMesh& mesh) {
  const Ring square[] = {{std::sqrt(0.5f), -0.5f}, {std::sqrt(0.5f), 0.5f}};
  const Affine place(Eigen::Translation3f((least_m + most_m) / 2) *
                     Eigen::Scaling(Vec3(most_m - least_m)) *
                     Eigen::AngleAxisf(kPi / 4, Vec3::UnitY()));
  AddLathe(square, 4, 0, place, surface, mesh);
}

void AddLathe(std::span<const Ring> outline, int sides, float roughness, const Affine& place,
              Surface surface, TriangleMesh& mesh) {
  const size_t first = mesh.vertices_m.size();
  for (const Ring& ring : outline) {
    for (int side = 0; side < sides; ++side) {
      const float angle = 2 * kPi * side / sides;
      const float radius = ring.radius * (1 + roughness * (2 * Chance(mesh.vertices_m.size()) - 1));
      mesh.vertices_m.push_back(
          place * Vec3(radius * std::sin(angle), ring.height, radius * std::cos(angle)));
    }
  }

  const auto corner = [&](size_t ring, int side) {
    return static_cast<uint32_t>(first + ring * sides + side % sides);
  };
  const size_t top = outline.size() - 1;
  for (int side = 0; side < sides; ++side) {
    for (size_t ring = 0; ring < top; ++ring) {
      const uint32_t above = corner(ring + 1, side + 1);
      mesh.triangles.push_back({corner(ring, side), corner(ring, side + 1), above});
      mesh.triangles.push_back({corner(ring, side), above, corner(ring + 1, side)});
    }
    if (side < 2) continue;
    mesh.triangles.push_back({corner(0, 0), corner(0, side), corner(0, side - 1)});
    mesh.triangles.push_back({corner(top, 0), corner(top, side - 1), corner(top, side)});
  }
  mesh.surfaces.resize(mesh.triangles.size(), static_cast<uint32_t>(surface));
}

float Chance(uint32_t seed) {
  for (int round = 0; round < 3; ++round) seed = (seed ^ (seed >> 15)) * 0x2c1b3c6d + 0x9e3779b9;
  return static_cast<float>(seed >> 8) / (1 << 24);
}

}  // namespace footfall
