#include "core/locomotion/feet/placement.h"

#include "core/math/trig.h"

namespace footfall {

Displacement operator-(const Placement& to, const Placement& from) {
  Displacement by;
  by.head<3>() = Offset(from.point_m, to.point_m);
  by.segment<3>(3) = to.normal - from.normal;
  by.tail<3>() = Vec3(WrapAngle(to.yaw_rad - from.yaw_rad), to.roll_rad - from.roll_rad,
                      to.freedom - from.freedom);
  return by;
}

Placement operator+(const Placement& from, const Displacement& by) {
  return {Moved(from.point_m, by.head<3>()), from.normal + by.segment<3>(3), from.yaw_rad + by[6],
          from.roll_rad + by[7], from.freedom + by[8]};
}

// Along the cubic that comes to rest at zero on the deadline.
void Inertializer::Advance(float dt_s) {
  if (left_s <= dt_s) {
    *this = {};
    return;
  }
  const float t = dt_s / left_s;
  const float u = 1 - t;
  const Displacement next = offset * (u * u * (1 + 2 * t)) + rate * (u * u * dt_s);
  rate = offset * (-6 * t * u / left_s) + rate * (u * (1 - 3 * t));
  offset = next;
  left_s -= dt_s;
}

}  // namespace footfall
