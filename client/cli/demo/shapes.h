// Simple solids, added to a ground mesh.
#pragma once

#include <cstdint>
#include <span>

#include "core/terrain/ground.h"

namespace footfall {

// Tags of the ground, in the order of the viewer's colours.
enum class Surface : uint32_t { kGrass, kSand, kMasonry, kWood, kNeedles, kRock, kMoss, kLeaves };

// One level of an outline that is turned about +Y.
struct Ring {
  float radius = 0;
  float height = 0;
};

void AddBox(const Vec3& least_m, const Vec3& most_m, Surface surface, TriangleMesh& mesh);

// Closed at both ends. Each corner strays from its ring by up to `roughness` of the radius.
void AddLathe(std::span<const Ring> outline, int sides, float roughness, const Affine& place,
              Surface surface, TriangleMesh& mesh);

// A number from 0 to 1 that is the same in every run, and unrelated to that of any other seed.
float Chance(uint32_t seed);

}  // namespace footfall
