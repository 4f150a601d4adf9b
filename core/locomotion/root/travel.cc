#include "core/locomotion/root/travel.h"

#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kSmoothingS = 0.035f;
constexpr float kAccelerationLastsS = 0.4f;
// A root that starts or stops at once says nothing about what comes next.
constexpr float kMaxAccelerationMps2 = 0.6f * kGravityMps2;
constexpr float kMaxTurnAccelerationRadps2 = 8;

Vec3 Believable(const Vec3& acceleration) {
  if (acceleration.squaredNorm() <= Square(kMaxAccelerationMps2)) return acceleration;
  return acceleration * (kMaxAccelerationMps2 / acceleration.norm());
}

}  // namespace

void Travel::MoveTo(const Place& next, const std::optional<Vec3>& given_mps,
                    const Substep& substep) {
  const Vec3 moved = Offset(place.position_m, next.position_m);
  const float turned = WrapAngle(next.yaw_rad - place.yaw_rad);
  const Vec3 velocity = given_mps.value_or(moved / substep.dt_s);
  heading = Heading(WrapAngle(next.yaw_rad));
  const Vec3 local = Horizontal(Heading(-turned / 2).ToLocal(heading.ToLocal(velocity)));
  const Damping smoothing(kSmoothingS, substep.dt_s);
  if (!substep.cut) {
    velocity_mps.Follow(local, smoothing);
    turn_radps.Follow(turned / substep.dt_s, smoothing);
  } else if (given_mps) {
    velocity_mps = {local};
  }
  rise_m = moved.y();
  climb_mps = velocity.y();
  place = {next.position_m, WrapAngle(next.yaw_rad)};
}

Motion Travel::MotionIn(float seconds) const {
  const float push_s =
      SpringLag(kSmoothingS) + seconds * kAccelerationLastsS / (seconds + kAccelerationLastsS);
  const Vec3& velocity = velocity_mps.value;
  Vec3 change = Believable(velocity_mps.velocity) * push_s;
  const float braking = -change.dot(velocity);
  if (braking > velocity.squaredNorm()) change *= velocity.squaredNorm() / braking;

  const float turn =
      turn_radps.value + push_s * Clamped(turn_radps.velocity, -kMaxTurnAccelerationRadps2,
                                          kMaxTurnAccelerationRadps2);
  return {velocity + change, turn * turn_radps.value > 0 ? turn : 0};
}

PredictedMove Travel::PredictMove(float seconds) const {
  constexpr int kSteps = 3;
  const float step_s = seconds * (1.0f / kSteps);
  PredictedMove way;
  for (int i = 0; i < kSteps; ++i) {
    const Motion motion = MotionIn((static_cast<float>(i) + 0.5f) * step_s);
    const float turn_rad = motion.turn_radps * step_s;
    way.moved_m += Heading(way.turned_rad + turn_rad / 2).ToWorld(motion.velocity_mps) * step_s;
    way.turned_rad += turn_rad;
  }
  return way;
}

Place Travel::PlaceIn(float seconds) const {
  const PredictedMove way = PredictMove(seconds);
  return {Moved(place.position_m, Heading(place.yaw_rad).ToWorld(way.moved_m)),
          place.yaw_rad + way.turned_rad};
}

Vec3 Travel::Acceleration() const {
  const Vec3& velocity = velocity_mps.value;
  return Believable(velocity_mps.velocity +
                    turn_radps.value * Vec3(velocity.z(), 0, -velocity.x()));
}

}  // namespace footfall
