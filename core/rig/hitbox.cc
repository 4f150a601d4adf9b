#include "core/rig/hitbox.h"

#include <cmath>

namespace footfall {

float Hitbox::RadiusScale(const Mat3& from_joint) const {
  const Vec3 axis = end - start;
  if (!std::isnormal(axis.squaredNorm())) return from_joint.colwise().norm().mean();
  const Vec3 along = axis.normalized();
  const Vec3 across = along.unitOrthogonal();
  return std::sqrt((from_joint * across).cross(from_joint * along.cross(across)).norm());
}

}  // namespace footfall
