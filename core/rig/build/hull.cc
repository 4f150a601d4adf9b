#include "core/rig/build/hull.h"

#include <algorithm>
#include <cmath>

#include "core/math/easing.h"
#include "core/rig/spec/settings.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// The range of masses is wide because a skeleton's unit can be anything.
constexpr float kLeastSpecMassKg = 1e-24f;
constexpr float kMostSpecMassKg = 1e30f;
constexpr float kMostSpecForceN = 1e33f;
constexpr float kLargestHullLegs = 100;

constexpr float kFleshLegs = 0.2f;  // Round the hips, and beyond the head's joint.
constexpr float kSlimmestLegs = 0.28f;
constexpr double kHullDensityKgPerM3 = 250;  // Most of a hull is air.
constexpr float kUsualPushMps2 = 0.55f * kGravityMps2;
constexpr double kHardestPushMps2 = 1e4;

// Of the trunk and the head, and of as much of a sprawled leg as is at the trunk's height.
Eigen::AlignedBox3f TrunkBounds(const BodyMetrics& body) {
  Eigen::AlignedBox3f bounds(body.hips_m);
  if (!body.upright) bounds.extend(body.head_m);
  for (const LegMetrics& leg : body.legs) {
    bounds.extend(Mix(leg.hip_m, leg.standing_home_m, 0.6f * body.extent));
  }
  return bounds;
}

float UsualMass(const Hull& hull, float height) {
  const double radius = hull.radius_m;
  const double area = radius * (kPi * radius + 4.0 * hull.half_length_m);
  return static_cast<float>(
      std::clamp<double>(kHullDensityKgPerM3 * area * height, kLeastSpecMassKg, kMostSpecMassKg));
}

}  // namespace

absl::Status CheckHull(const PhysicsSpec& spec) {
  FOOTFALL_RETURN_IF_ERROR(
      CheckRange("physics.mass_kg", spec.mass_kg, kLeastSpecMassKg, kMostSpecMassKg));
  FOOTFALL_RETURN_IF_ERROR(
      CheckRange("physics.steering_force_n", spec.steering_force_n, 0, kMostSpecForceN));
  FOOTFALL_RETURN_IF_ERROR(
      CheckRange("physics.radius_legs", spec.radius_legs, 0.05f, kLargestHullLegs));
  return CheckRange("physics.half_length_legs", spec.half_length_legs, 0, kLargestHullLegs);
}

Hull MeasureHull(const BodyMetrics& body, PhysicsSpec& spec) {
  const auto given_or = [](std::optional<float>& field, float usual) {
    return *(field = field.value_or(usual));
  };
  const Eigen::AlignedBox3f trunk = TrunkBounds(body);
  const Vec3 half_legs =
      ((trunk.sizes() / (2 * body.leg_m)).array() + kFleshLegs).min(kLargestHullLegs);
  const float radius_legs = given_or(spec.radius_legs, std::max(half_legs.x(), kSlimmestLegs));
  const float half_length_legs =
      given_or(spec.half_length_legs, std::max(half_legs.z() - radius_legs, 0.0f));
  Hull hull = {.centre_m = trunk.center().z(),
               .half_length_m = half_length_legs * body.leg_m,
               .radius_m = radius_legs * body.leg_m,
               .clearance_m = spec.clearance_legs.value_or(0) * body.leg_m,
               .bounce = spec.bounce.value_or(0),
               .hover_mean_share = spec.hover_mean_share.value_or(0),
               .hover_stiffness = spec.hover_stiffness.value_or(1),
               .upright_stiffness = spec.upright_stiffness.value_or(1),
               .collides = spec.collides.value_or(true)};

  const float height = std::max(body.top_m - body.hips_m.y() / 2, hull.radius_m);
  hull.mass_kg = given_or(spec.mass_kg, UsualMass(hull, height));
  const double force_n = given_or(spec.steering_force_n, kUsualPushMps2 * hull.mass_kg);
  hull.push_mps2 = static_cast<float>(std::min(force_n / hull.mass_kg, kHardestPushMps2));
  hull.gyration_m = std::sqrt(0.4f * Square(hull.radius_m) + Square(hull.half_length_m) / 3 +
                              Square(height) / 12);
  return hull;
}

}  // namespace footfall
