// The plane that parts a creature's left from its right.
#pragma once

#include <span>

#include "core/math/types.h"

namespace footfall {

struct Mirror {
  Vec3 normal = Vec3::UnitX();
  float offset = 0;  // Of the plane from the origin, along the normal.
  // How far reflected points fall from real ones, over how far they moved: 0 for a symmetric set,
  // and about 1 for a set that is unrelated to the plane or lies in it.
  float misfit = 1;

  float Side(const Vec3& point) const { return normal.dot(point) - offset; }
  Vec3 Reflected(const Vec3& point) const { return point - 2 * Side(point) * normal; }
};

// The plane with this unit normal through the points' median. There must be a point.
Mirror MirrorAcross(std::span<const Vec3> points, const Vec3& normal);

// The best plane of any direction. One that is square to an axis wins a close call.
Mirror FindMirror(std::span<const Vec3> points);

}  // namespace footfall
