#include "core/rig/body_metrics.h"

#include <algorithm>
#include <cmath>

namespace footfall {
namespace {

// Any creature's mass, so that its impulses fit in floats.
constexpr double kLightestKg = 1e-9;
constexpr double kHeaviestKg = 1e15;

template <typename... Lengths>
void Scale(float scale, Lengths&... lengths) {
  ((lengths *= scale), ...);
}

}  // namespace

BodyMetrics BodyMetrics::Scaled(float factor) const {
  BodyMetrics p = *this;
  Scale(factor, p.scale, p.leg_m, p.froude_height_m, p.travel_m, p.hips_m, p.head_m, p.top_m,
        p.wheelbase_m);
  p.beat_s = std::sqrt(p.froude_height_m / kGravityMps2);
  for (LegMetrics& leg : p.legs) {
    Sole& sole = leg.sole;
    Scale(factor, leg.hip_m, leg.standing_home_m, leg.moving_home_m, leg.length_m, leg.shortest_m,
          leg.widest_m, sole.ankle_m, sole.heel_m, sole.ball_m, sole.toe_m, sole.back_m,
          sole.front_m, sole.half_width_m);
  }
  Scale(factor, p.hull.gyration_m, p.hull.centre_m, p.hull.half_length_m, p.hull.radius_m,
        p.hull.clearance_m);
  p.hull.mass_kg = static_cast<float>(
      std::clamp(double{hull.mass_kg} * factor * factor * factor, kLightestKg, kHeaviestKg));
  p.touch_trail_m *= factor;
  for (ArmMetrics& arm : p.arms) Scale(factor, arm.shoulder_m, arm.length_m, arm.palm_m);
  return p;
}

}  // namespace footfall
