// The axes and units that a caller may speak in. The simulation itself knows only glTF's.
#pragma once

#include <cstdint>

#include "core/math/types.h"

namespace footfall {

// In each, yaw is about the up axis, and a rotation acts on a vector by the usual formula.
enum class Convention : uint8_t {
  kGltf,    // Metres. +Y is up, +Z forward and +X left.
  kUnreal,  // Centimetres. +Z is up, +X forward and +Y right.
  kUnity,   // Metres. +Y is up, +Z forward and +X right.
};

inline constexpr int kConventionCount = 3;

inline Vec3 UpOf(Convention convention) {
  return convention == Convention::kUnreal ? Vec3::UnitZ() : Vec3::UnitY();
}

inline Vec3 ForwardOf(Convention convention) {
  return convention == Convention::kUnreal ? Vec3::UnitX() : Vec3::UnitZ();
}

inline float UnitsPerMetre(Convention convention) {
  return convention == Convention::kUnreal ? 100 : 1;
}

}  // namespace footfall
