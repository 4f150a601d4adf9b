#include "core/rig/scaled_body.h"

#include <algorithm>
#include <cmath>

namespace footfall {
namespace {

// Any creature's mass, so that its impulses fit in floats.
constexpr double kLightestKg = 1e-9;
constexpr double kHeaviestKg = 1e15;

}  // namespace

ScaledBody::ScaledBody(const BodyMetrics& metrics, float its_scale)
    : unscaled(&metrics),
      scale(its_scale),
      leg_m(metrics.leg_m * scale),
      froude_height_m(metrics.froude_height_m * scale),
      beat_s(std::sqrt(froude_height_m / kGravityMps2)),
      travel_m(metrics.travel_m * scale),
      top_m(metrics.top_m * scale),
      wheelbase_m(metrics.wheelbase_m * scale),
      hips_m(metrics.hips_m * scale),
      head_m(metrics.head_m * scale),
      hull(metrics.hull) {
  Scale(hull.gyration_m, hull.centre_m, hull.half_length_m, hull.radius_m, hull.clearance_m);
  hull.mass_kg = static_cast<float>(
      std::clamp(double{hull.mass_kg} * scale * scale * scale, kLightestKg, kHeaviestKg));
}

}  // namespace footfall
