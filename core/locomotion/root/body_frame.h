// Where a body is in the world. That is its walker's place, unless it climbs.
#pragma once

#include <optional>

#include "core/math/rotation.h"

namespace footfall {

struct BodyFrame {
  Quat rotation() const { return tilt ? Quat(*tilt * Yaw(yaw_rad)) : Yaw(yaw_rad); }

  Vec3 ToLocal(const Vec3& direction) const {
    return heading.ToLocal(tilt ? Vec3(tilt->conjugate() * direction) : direction);
  }
  Vec3 ToLocal(const Point& point_m) const { return ToLocal(Offset(origin_m, point_m)); }
  Point ToWorld(const Vec3& point_m) const {
    const Vec3 upright_m = heading.ToWorld(point_m);
    return Moved(origin_m, tilt ? Vec3(*tilt * upright_m) : upright_m);
  }

  Point origin_m;
  float yaw_rad;
  Heading heading{yaw_rad};
  std::optional<Quat> tilt;
};

}  // namespace footfall
