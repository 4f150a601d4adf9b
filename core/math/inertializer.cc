#include "core/math/inertializer.h"

namespace footfall {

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
