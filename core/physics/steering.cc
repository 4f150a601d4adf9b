#include "core/physics/steering.h"

#include <algorithm>
#include <cmath>

#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kResponseBeats = 0.8f;
constexpr float kMaxTurnRadPerBeat = 0.75f;
constexpr float kLeastTractionMps2 = 0.1f * kGravityMps2;
constexpr float kSkidBeats = 1.5f;

float ResponseIn(float dt_s, const ScaledBody& body, float stiffness = 1) {
  return 1 - Exp(-dt_s * stiffness / (kResponseBeats * body.beat_s));
}

bool IsGoing(const Intent& intent, const ScaledBody& body) {
  return intent.velocity_mps.norm() > SpeedAt(body, 1e-4f);
}

// A turn at speed is as tight as the feet's traction allows.
float TightestTurn(const Vec3& velocity_mps, const ScaledBody& body) {
  if (body.unscaled->turn_radius_m > 0) {
    return std::min(velocity_mps.norm() / (body.unscaled->turn_radius_m * body.scale),
                    2 / body.beat_s);
  }
  return std::min(
      kMaxTurnRadPerBeat * Mix(1.0f, 0.6f, Saturate(body.wheelbase_m / body.leg_m)) *
          body.hull.upright_stiffness / body.beat_s,
      1.3f * std::max(body.hull.push_mps2, kLeastTractionMps2) / (velocity_mps.norm() + 1e-3f));
}

// No creature backs or sidesteps as fast as it runs, and a long one can only go on.
Vec3 WithinAbility(const Vec3& wanted, const ScaledBody& body, const Heading& heading) {
  if (body.unscaled->turn_radius_m > 0) return heading.forward() * wanted.norm();
  const Vec3 local = heading.ToLocal(wanted);
  const float sideways = SpeedAt(body, Mix(0.07f, 0.2f, body.unscaled->extent));
  return heading.ToWorld({std::clamp(local.x(), -sideways, sideways), 0,
                          std::clamp(local.z(), -SpeedAt(body, 0.14f), TopSpeed(body))});
}

// It does not walk into a wall of its own accord, but it does walk into what it can push.
Vec3 ShortOfWalls(Vec3 wanted, const Point& root_m, const Barriers& barriers,
                  const ScaledBody& body) {
  const float room_m = std::max(BodyRadius(body), body.hull.reach_m());
  for (const Barrier& wall : barriers.known) {
    if (wall.mass_kg > 0) continue;
    const Vec3 away = wall.away();
    const float gap = Offset(wall.face.point_m, root_m).dot(away) - room_m;
    const float allowed = std::max(gap, 0.0f) / (3 * kResponseBeats * body.beat_s);
    wanted += away * std::max(-wanted.dot(away) - allowed, 0.0f);
  }
  return wanted;
}

}  // namespace

float SpeedAt(const ScaledBody& body, float froude) {
  return std::sqrt(froude) * body.froude_height_m / body.beat_s;
}

float TopSpeed(const ScaledBody& body) {
  return SpeedAt(body, body.unscaled->ranks == 2 ? 4.5f : Mix(3.0f, 0.9f, body.unscaled->extent));
}

float Steering::Turn(const Vec3& velocity_mps, float turn_radps) const {
  const float stiffness = body.hull.upright_stiffness;
  const Vec3& way = intent.velocity_mps;
  const float facing =
      intent.yaw_rad.value_or(IsGoing(intent, body) ? Atan2(way.x(), way.z()) : place.yaw_rad);
  const float within_s = std::max(1.3f * body.beat_s / stiffness, 2 * dt_s);
  const float most = TightestTurn(velocity_mps, body);
  const float wanted = std::clamp(WrapAngle(facing - place.yaw_rad) / within_s, -most, most);
  const float turn = Mix(turn_radps, wanted, Saturate(2.5f * ResponseIn(dt_s, body, stiffness)));
  return std::abs(turn) < 1e-6f ? 0 : turn;
}

Vec3 Steering::Push(const Vec3& velocity_mps, float turn_radps, const Barriers& barriers) const {
  const Vec3 able = WithinAbility(intent.velocity_mps, body, Heading(place.yaw_rad));
  const Vec3 wanted = ShortOfWalls(able, place.position_m, barriers, body);
  Vec3 velocity = velocity_mps;
  if (!intent.yaw_rad && IsGoing(intent, body)) {
    // Feet carry the speed round a turn, so a runner does not skid.
    const float most = TightestTurn(velocity, body);
    velocity = Heading(std::clamp(turn_radps, -most, most) * dt_s).ToWorld(velocity);
  }
  const Vec3 push = (wanted - velocity) * ResponseIn(dt_s, body);
  velocity += push * std::min(body.hull.push_mps2 * dt_s / (push.norm() + 1e-12f), 1.0f);
  return wanted.isZero() && velocity.norm() < SpeedAt(body, 1e-8f) ? Vec3::Zero() : velocity;
}

Vec3 Scrape(const Vec3& velocity_mps, const ScaledBody& body, float dt_s) {
  const float kept = Exp(-dt_s / (kSkidBeats * body.beat_s));
  return velocity_mps * Saturate(kept - kGravityMps2 * dt_s / (velocity_mps.norm() + 1e-12f));
}

}  // namespace footfall
