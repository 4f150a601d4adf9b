// The plane that parts a creature's left from its right.
#pragma once

#include <span>

#include "core/math/types.h"
#include "core/skeleton/skeleton.h"

namespace footfall::auto_rig {

struct Mirror {
  Vec3 normal = Vec3::UnitX();
  float offset = 0;  // Of the plane from the origin, along the normal.
  // How far reflected joints fall from their twins, over how far they moved: 0 for a symmetric
  // skeleton, and 1 for one that is unrelated to the plane or lies in it.
  float misfit = 1;
  // Summed over all twins. In a lopsided pose it is truer than a normal that kept to an axis.
  Vec3 between_twins = Vec3::Zero();

  float Side(const Vec3& point) const { return normal.dot(point) - offset; }
  Vec3 Reflected(const Vec3& point) const { return point - 2 * Side(point) * normal; }
};

// The offset of the plane with this normal that has half of the places on each side.
float MedianAlong(std::span<const Vec3> places, const Vec3& normal);

// The best plane with this normal for the rest pose.
Mirror FitMirror(const Skeleton& skeleton, const Vec3& normal);

// The best plane of any direction for the rest pose. One square to an axis wins a close call.
Mirror FindMirror(const Skeleton& skeleton);

}  // namespace footfall::auto_rig
