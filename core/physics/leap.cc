#include "core/physics/leap.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/locomotion/queries.h"
#include "core/math/easing.h"
#include "core/math/lengths.h"

namespace footfall {
namespace {

struct LeapTuning {
  float gather_beats = 1.7f;
  float running_gather_beats = 0.8f;
  float push_share = 0.25f;  // Of the gathering.
  float shallowest_hips = 0.12f;
  float deepest_hips = 0.36f;
  float hardest_vigour = 1.3f;   // The launch that takes the deepest crouch.
  float headroom_legs = 0.3f;    // Of the arc, over its higher end.
  float mark_range_legs = 0.6f;  // Ground this near above or below the mark is what was meant.
  float kept_speed = 0.08f;      // After a landing, unless it means to run on.
  float absorbed_share = 0.9f;   // Of its crouch.
  float absorbing_beats = 0.45f;
  float settling_beats = 3;
};
constexpr LeapTuning kLeap;

float Running(const Walker& walker) { return Saturate(walker.pace.vigour.value); }

// It stands for any time that is more than it needs.
float GatherTime(const Leaping& leap, const ScaledBody& body) {
  return Max(Min(leap.times.takes_off_s, kLeap.gather_beats * body.beat_s), 1e-6f);
}

// From 0 as it starts down to 1 as it takes off.
float ShareOfGathering(const Leaping& leap, const ScaledBody& body) {
  return 1 - (leap.times.takes_off_s - leap.time_s) / GatherTime(leap, body);
}

}  // namespace

// The throw that takes the least effort, or a flatter one that keeps up a runner's speed.
LeapTimes TimesOf(const Leap& leap, const Point& landing_m, const Walker& walker,
                  const ScaledBody& body) {
  const float gather_s =
      Mix(kLeap.gather_beats, kLeap.running_gather_beats, Running(walker)) * body.beat_s;
  const float takes_off_s =
      leap.takes_off_in_s.value_or(Min(gather_s, leap.lands_in_s.value_or(kMaxLeapS) / 2));
  if (leap.lands_in_s) return {takes_off_s, *leap.lands_in_s};
  const Vec3 velocity_mps = walker.travel.WorldVelocity();
  const Vec3 way_m = Offset(walker.travel.place.position_m, landing_m) - velocity_mps * takes_off_s;
  const auto fall_s = [](float height_m) { return std::sqrt(2 * height_m / kGravityMps2); };
  const float top_m = Max(way_m.y(), 0) + kLeap.headroom_legs * body.leg_m;
  const float running_s = Horizontal(way_m).norm() / (velocity_mps.norm() + 1e-6f);
  const float flight_s =
      Max(Min(fall_s(way_m.norm()), running_s), fall_s(top_m) + fall_s(top_m - way_m.y()));
  return {takes_off_s, takes_off_s + Min(flight_s, kMaxLeapS)};
}

Vec3 Leaping::LaunchVelocity(const Point& from_m, float flight_s) const {
  const Vec3 way_m = Offset(from_m, landing.point_m);
  return AtMost(way_m / flight_s + Vec3(0, kGravityMps2 * flight_s / 2, 0), kMaxSpeedMps);
}

Intent Leaping::Steer(Intent intent, float step_s, PhysicalBody& physics, const Walker& walker,
                      const ScaledBody& body) {
  if (phase == Phase::kLanded) return intent;
  const Point from_m = Moved(walker.travel.place.position_m, physics.path_m);
  if (phase == Phase::kGathering && time_s + step_s / 2 >= times.takes_off_s) {
    const Vec3 launch_mps = LaunchVelocity(from_m, Max(times.lands_s - time_s, step_s));
    phase = Phase::kFlying;
    physics.velocity_mps = Horizontal(launch_mps);
    physics.hover.Throw(/*trips=*/false, walker);
    physics.hover.aimed = true;
    // A fall takes gravity before each move.
    physics.hover.climb_mps = launch_mps.y() + kGravityMps2 * step_s / 2;
  }
  if (phase == Phase::kFlying) {
    // These are the sides of what it lands on.
    std::erase_if(physics.barriers.known, [&](const Barrier& barrier) {
      return barrier.face.point_m.y() < landing.point_m.y();
    });
  }
  const Vec3 way_m = phase == Phase::kFlying ? physics.velocity_mps * body.beat_s
                                             : Horizontal(Offset(from_m, landing.point_m));
  if (!intent.yaw_rad && way_m.norm() > 0.1f * body.leg_m) {
    intent.yaw_rad = Atan2(way_m.x(), way_m.z());
  }
  return intent;
}

bool Leaping::Advance(std::optional<bool> falling, Walker& walker, const Substep& substep) {
  const ScaledBody& body = substep.body;
  const Phase before = phase;
  time_s += substep.dt_s;
  if (!falling) {
    const float now_s = time_s + kMinTickS / 2;
    phase = now_s >= times.lands_s                  ? Phase::kLanded
            : now_s > times.takes_off_s + kMinTickS ? Phase::kFlying
                                                    : Phase::kGathering;
  } else if (phase == Phase::kFlying && !*falling) {
    phase = Phase::kLanded;
    times.lands_s = Min(time_s, 2 * kMaxLeapS);
  }
  if (phase == Phase::kGathering) Gather(walker, substep);
  if (phase == Phase::kLanded) Absorb(walker, body);
  // It already shows that pitch, as it reaches.
  if (phase == Phase::kLanded && before == Phase::kFlying && body.wheelbase_m > 0) {
    const Vec3 normal = walker.travel.heading.ToLocal(landing.normal);
    float& pitch = walker.posture.tilt.value.z();
    pitch = Mix(pitch, normal.z() / -Max(normal.y(), 0.5f), Saturate(reach.value));
  }
  if (before == Phase::kGathering && phase != before) {
    walker.posture.crouch_m = {Min(walker.posture.crouch_m.value, depth_m / 4)};
  }
  if (!probed && phase != Phase::kLanded && time_s < times.lands_s) {
    const float range_m = kLeap.mark_range_legs * body.leg_m;
    const uint64_t id = substep.Ask(
        Prober::kLeap,
        {.origin_m = Moved(landing.point_m, Vec3(0, range_m, 0)), .length_m = 2 * range_m});
    if (first_probe == 0) first_probe = id;
  }

  const float flown = (time_s - times.takes_off_s) / Max(times.lands_s - times.takes_off_s, 1e-6f);
  reach.Follow(phase == Phase::kFlying ? SmoothStep(0.25f, 0.65f, flown) : 0, substep.Ease(0.2f));
  return phase != Phase::kLanded || time_s < times.lands_s + kLeap.settling_beats * body.beat_s;
}

void Leaping::Gather(Walker& walker, const Substep& substep) {
  const ScaledBody& body = substep.body;
  if (Gathered(body) == 0 || depth_m == 0) {
    const Point from_m = PlaceIn(walker.travel, Max(times.takes_off_s - time_s, 0)).position_m;
    const Vec3 launch_mps = LaunchVelocity(from_m, Max(times.lands_s - times.takes_off_s, 1e-3f));
    const float vigour =
        (launch_mps - walker.travel.WorldVelocity()).norm() * body.beat_s / body.froude_height_m;
    depth_m =
        Mix(kLeap.shallowest_hips, kLeap.deepest_hips, Saturate(vigour / kLeap.hardest_vigour)) *
        body.hips_m.y() * Saturate(2 * GatherTime(*this, body) / body.beat_s);
    climb_rad = Atan2(Max(launch_mps.y(), 0), Horizontal(launch_mps).norm());
  }
  Spring<float>& crouch_m = walker.posture.crouch_m;
  const float wanted_m = depth_m * Gathered(body) * (1 - Pushed(body));
  if (wanted_m <= crouch_m.value && Pushed(body) == 0) return;
  crouch_m = {wanted_m};
}

// Deeper and for longer than after any fall, since it meant to land.
void Leaping::Absorb(Walker& walker, const ScaledBody& body) const {
  const float since = Max(time_s - times.lands_s, 0) / (kLeap.absorbing_beats * body.beat_s);
  const float deepest_m = kLeap.absorbed_share * depth_m * (1 - Running(walker) / 2);
  const float wanted_m = deepest_m * since * Exp(1 - Min(since, 20));
  Spring<float>& crouch_m = walker.posture.crouch_m;
  crouch_m.value = Max(crouch_m.value, wanted_m);
}

float Leaping::Gathered(const ScaledBody& body) const {
  return SmoothStep(0, 1 - kLeap.push_share, ShareOfGathering(*this, body));
}

float Leaping::Pushed(const ScaledBody& body) const {
  return Square(Saturate(1 - (1 - ShareOfGathering(*this, body)) / kLeap.push_share));
}

void Leaping::ApplySample(const Sample& sample, const ScaledBody& body) {
  if (!Prober::IsSince(first_probe, sample.probe) || std::exchange(probed, true)) return;
  const bool near = Offset(landing.point_m, sample.point_m).norm() < body.leg_m;
  if (sample.contact != Contact::kHit || !near || sample.normal.y() < 0.5f) return;
  landing.known = true;
  landing.point_m.y() = sample.point_m.y();
  landing.normal = sample.normal;
}

Vec3 SpeedAfterLeap(const Vec3& velocity_mps, const Intent& intent) {
  return AtMost(velocity_mps, Max(Unit(velocity_mps).dot(intent.velocity_mps),
                                  kLeap.kept_speed * velocity_mps.norm()));
}

}  // namespace footfall
