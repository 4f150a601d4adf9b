#include "core/locomotion/trunk/surroundings.h"

#include <algorithm>

#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kRadiusLegs = 0.25f;
constexpr float kHeadroomLegs = 0.06f;
constexpr float kDuckingBeats = 2.2f;  // How long before a ceiling the body starts down.

constexpr float kBellyHips = 0.35f;
constexpr float kMaxRiseLegs = 0.25f;

// How far a point stands above the belly, fading out beyond the reach of the feet.
float InTheWay(const Point& point_m, const GroundPlane& ground, const ScaledBody& body) {
  const Vec3 offset = Offset(ground.point_m, point_m);
  const float above_m = offset.y() - ground.gradient.dot(offset) - kBellyHips * body.hips_m.y();
  if (above_m <= 0) return 0;
  const float beyond_legs = (Horizontal(offset).norm() - BodyRadius(body)) / body.leg_m;
  return above_m * SmoothStep(1.4f, 0.6f, beyond_legs);
}

}  // namespace

float BodyRadius(const ScaledBody& body) {
  return std::max(Horizontal(body.head_m).norm(), body.wheelbase_m / 2) + 0.35f * body.leg_m;
}

void Surroundings::Look(const Travel& travel, const GroundPlane& ground, const Substep& substep) {
  const ScaledBody& body = substep.body;
  const float radius = kRadiusLegs * body.leg_m;
  const float height = std::max(body.hips_m.y(), 0.8f * body.leg_m);
  const Vec3 velocity = travel.WorldVelocity();

  if (ceiling.known) {
    const Vec3 to_ceiling = Horizontal(Offset(ground.point_m, ceiling.point_m));
    ceiling.known = to_ceiling.norm() <= BodyRadius(body) + radius ||
                    to_ceiling.dot(velocity) >= -0.5f * to_ceiling.norm() * velocity.norm();
  }
  look_up_in_m -= velocity.norm() * substep.dt_s;
  if (look_up_in_m <= 0) {
    look_up_in_m = 1.8f * radius;
    const Vec3 ahead =
        velocity * (kDuckingBeats * body.beat_s) + travel.heading.ToWorld(Horizontal(body.head_m));
    const Vec3 up(0, ground.gradient.dot(ahead) + height, 0);
    const uint64_t id =
        substep.Ask(Prober::kBody, {.origin_m = Moved(ground.point_m, ahead + up),
                                    .direction = Vec3::UnitY(),
                                    .length_m = std::max(body.top_m - height, radius),
                                    .radius_m = radius});
    if (first_probe == 0) first_probe = id;
  }
}

void Surroundings::ApplySample(const Sample& sample, const ScaledBody& body) {
  const bool overhead = sample.contact == Contact::kHit && sample.normal.y() < -0.3f;
  if (!overhead || !Prober::IsSince(first_probe, sample.probe)) return;
  const double lower_m = ceiling.point_m.y() - sample.point_m.y();
  if (!ceiling.known || lower_m > -kHeadroomLegs * body.leg_m / 2) {
    ceiling = {true, sample.point_m, sample.normal, sample.platform};
  }
}

void Surroundings::Notice(const GroundCache& ground_cache, const GroundPlane& ground,
                          const ScaledBody& body) {
  float most_m = hump.known ? InTheWay(hump.point_m, ground, body) : 0;
  hump.known = most_m > 0;
  if (!ground_cache.rough()) return;
  for (const GroundSample& ground_sample : ground_cache.ground_samples()) {
    const float in_the_way_m = ground_sample.state == GroundSample::State::kHit
                                   ? InTheWay(ground_sample.point_m, ground, body)
                                   : 0;
    if (in_the_way_m <= most_m) continue;
    most_m = in_the_way_m;
    hump = {true, ground_sample.point_m, ground_sample.normal, ground_sample.platform};
  }
}

float Surroundings::RiseBy(const GroundPlane& ground, const ScaledBody& body) const {
  return hump.known ? std::min(InTheWay(hump.point_m, ground, body), kMaxRiseLegs * body.leg_m) : 0;
}

float Surroundings::DuckBy(const GroundPlane& ground, const ScaledBody& body) const {
  if (!ceiling.known) return 0;
  const Vec3 offset = Offset(ground.point_m, ceiling.point_m);
  return std::max(
      body.top_m + kHeadroomLegs * body.leg_m - offset.y() + ground.gradient.dot(offset), 0.0f);
}

}  // namespace footfall
