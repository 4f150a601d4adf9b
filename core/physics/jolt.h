// What impulses do to a body's velocity.
#pragma once

#include <algorithm>

#include "core/rig/hull.h"
#include "core/world/inputs.h"

namespace footfall {

// In doubles, since a vast impulse on a speck is past any float's square.
inline Vec3 NoFasterThan(const Eigen::Vector3d& rate, double most) {
  return (rate * (most / std::max(rate.norm(), most))).cast<float>();
}

// In the world's axes.
struct Jolt {
  Jolt With(const Impulse& impulse, const Hull& hull) const {
    const double inertia = double{hull.mass_kg} * hull.gyration_m * hull.gyration_m;
    return {
        NoFasterThan(linear_mps.cast<double>() + impulse.linear_ns.cast<double>() / hull.mass_kg,
                     kMaxSpeedMps),
        NoFasterThan(spin_radps.cast<double>() + impulse.angular_nms.cast<double>() / inertia,
                     kMaxSpeedMps)};
  }

  Vec3 linear_mps = Vec3::Zero();
  Vec3 spin_radps = Vec3::Zero();
};

}  // namespace footfall
