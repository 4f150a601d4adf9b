// Limits on the length of a vector.
#pragma once

#include "core/math/easing.h"
#include "core/math/types.h"

namespace footfall {

inline Vec3 AtMost(const Vec3& vector, float length) {
  return vector.squaredNorm() > Square(length) ? Vec3(vector.normalized() * length) : vector;
}

// As `SoftLimit`.
inline Vec3 SoftlyAtMost(const Vec3& vector, float length) {
  return vector / std::sqrt(1 + vector.squaredNorm() / Square(length));
}

}  // namespace footfall
