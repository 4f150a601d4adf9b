#include "server/play/shove.h"

#include <algorithm>
#include <utility>

#include "core/check_numbers.h"
#include "core/convention/convention_change.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

constexpr float kUsualShoveHeight = 0.5f;

}  // namespace

absl::StatusOr<Impulse> ShoveAllowance::Spend(const v1::Shove& shove, Convention convention,
                                              const Rig& rig, float scale, double time_s) {
  Vec3 change_mps = FromProto(shove.velocity_change_mps());
  if (convention != Convention::kGltf) {
    ConventionChange(convention, ConventionChange::kToCore).Position(change_mps.data());
  }
  const float height = shove.has_height() ? shove.height() : kUsualShoveHeight;
  FOOTFALL_RETURN_IF_ERROR(AllWithin("velocity_change_mps", change_mps, kMaxSpeedMps));
  FOOTFALL_RETURN_IF_ERROR(InRange("height", height, -1.0f, 1.0f));

  const auto rested_s = static_cast<float>(time_s - std::exchange(since_s_, time_s));
  left_mps_ = std::min(kMaxShoveMps, left_mps_ + kShoveRefillMpsPerS * rested_s);
  const float spent_mps = std::min(change_mps.norm(), left_mps_);
  left_mps_ -= spent_mps;
  change_mps = spent_mps * change_mps.normalized();

  const PhysicsSpec& body = rig.spec.physics;
  const float mass_kg = body.mass_kg.value_or(0) * scale * scale * scale;
  const float above_centre_m = height * body.radius_legs.value_or(0) * rig.leg_length * scale;
  const Vec3 linear_ns = mass_kg * change_mps;
  return Impulse{linear_ns, (above_centre_m * Vec3::UnitY()).cross(linear_ns)};
}

}  // namespace footfall
