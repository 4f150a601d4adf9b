#include "core/locomotion/steering.h"

#include <algorithm>
#include <cmath>

#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kMaxPushMps2 = 0.55f * kGravityMps2;
constexpr float kResponseBeats = 0.8f;
constexpr float kMaxTurnRadPerBeat = 0.75f;
constexpr float kTerminalSpeedMps = 55;

float SpeedAt(const Physique& body, float froude) {
  return std::sqrt(froude) * body.froude_height_m / body.beat_s;
}

// No creature backs or sidesteps as fast as it runs.
Vec3 WithinAbility(const Vec3& wanted, const Physique& body, const Heading& heading) {
  const Vec3 local = heading.ToLocal(wanted);
  const float sideways = SpeedAt(body, Mix(0.07f, 0.2f, body.sprawl));
  return heading.ToWorld({std::clamp(local.x(), -sideways, sideways), 0,
                          std::clamp(local.z(), -SpeedAt(body, 0.14f), TopSpeed(body))});
}

Vec3 ShortOfWall(const Vec3& wanted, const Walker& walker, const Physique& body) {
  const Obstacle& wall = walker.surroundings.wall;
  if (!wall.known) return wanted;
  const Vec3 away = Level(wall.normal).normalized();
  const float gap =
      Offset(wall.point_m, walker.travel.place.position_m).dot(away) - BodyRadius(body);
  const float allowed = std::max(gap, 0.0f) / (3 * kResponseBeats * body.beat_s);
  return wanted + away * std::max(-wanted.dot(away) - allowed, 0.0f);
}

// The height of the highest ground that a hanging foot has found, above the root.
std::optional<float> GroundBelow(const Walker& walker, const Physique& body) {
  std::optional<float> highest;
  for (const Foot& foot : walker.feet) {
    for (const Sounding& sounding : foot.survey.soundings()) {
      const Vec3 offset = Offset(foot.placement.point_m, sounding.point_m);
      const bool under = Level(offset).norm() < 0.4f * body.leg_m;
      if (sounding.state != Sounding::State::kHit || !under) continue;
      const float height = Offset(walker.travel.place.position_m, sounding.point_m).y();
      highest = std::max(highest.value_or(height), height);
    }
  }
  return highest;
}

// A body stands on a platform once all of its planted feet do.
PlatformId PlatformUnder(const Walker& walker) {
  std::optional<PlatformId> shared;
  for (const Foot& foot : walker.feet) {
    if (!foot.planted()) continue;
    if (shared.value_or(foot.hold.platform) != foot.hold.platform) return walker.travel.platform;
    shared = foot.hold.platform;
  }
  return shared.value_or(walker.travel.platform);
}

}  // namespace

float TopSpeed(const Physique& body) {
  return SpeedAt(body, body.ranks == 2 ? 4.5f : Mix(3.0f, 0.9f, body.sprawl));
}

void Steering::Drive(Walker& walker, const Moment& moment) {
  const Physique& body = moment.body;
  const Place& place = walker.travel.place;
  const Intent& intent = moment.orders.intent;
  const float dt_s = moment.dt_s;
  const float response = 1 - Exp(-dt_s / (kResponseBeats * body.beat_s));

  const bool going = intent.velocity_mps.norm() > SpeedAt(body, 1e-4f);
  const float facing = intent.yaw_rad.value_or(
      going ? Atan2(intent.velocity_mps.x(), intent.velocity_mps.z()) : place.yaw_rad);
  // A turn at speed is as tight as the feet's grip allows.
  const float max_turn = std::min(
      kMaxTurnRadPerBeat * Mix(1.0f, 0.6f, Saturate(body.wheelbase_m / body.leg_m)) / body.beat_s,
      1.3f * kMaxPushMps2 / (Level(velocity_mps).norm() + 1e-3f));
  const float wanted_turn =
      std::clamp(WrapAngle(facing - place.yaw_rad) / (1.3f * body.beat_s), -max_turn, max_turn);
  turn_radps = Mix(turn_radps, wanted_turn, Saturate(2.5f * response));

  float rise = moment.cut
                   ? 0
                   : walker.posture.level_m.value;  // It hovers by keeping its root on the ground.
  falling = std::ranges::all_of(walker.feet, &Foot::loose);
  if (falling) {
    velocity_mps.y() = std::max(velocity_mps.y() - kGravityMps2 * dt_s, -kTerminalSpeedMps);
    rise = velocity_mps.y() * dt_s;
    const std::optional<float> ground = GroundBelow(walker, body);
    if (ground && *ground >= rise) rise = std::min(*ground, 0.0f), falling = false;
  } else {
    const Heading heading(place.yaw_rad);
    const Vec3 wanted =
        ShortOfWall(WithinAbility(intent.velocity_mps, body, heading), walker, body);
    // Feet carry the speed round a turn, so a runner does not skid.
    velocity_mps =
        Heading(turn_radps * dt_s * (intent.yaw_rad ? 0.0f : 1.0f)).ToWorld(Level(velocity_mps));
    const Vec3 push = (wanted - velocity_mps) * response;
    velocity_mps += push * std::min(kMaxPushMps2 * dt_s / (push.norm() + 1e-12f), 1.0f);
    if (wanted.isZero() && velocity_mps.norm() < SpeedAt(body, 1e-8f)) velocity_mps.setZero();
  }
  if (std::abs(turn_radps) < 1e-6f) turn_radps = 0;
  walker.travel.platform = PlatformUnder(walker);
  const Vec3 moved = Level(velocity_mps) * dt_s + Vec3(0, rise, 0);
  walker.travel.MoveTo({Moved(place.position_m, moved), place.yaw_rad + turn_radps * dt_s},
                       std::nullopt, moment);
}

}  // namespace footfall
