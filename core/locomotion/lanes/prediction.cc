// Where a root's motion will take it.
#include "core/locomotion/lanes/gait.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

constexpr float kAccelerationLastsS = 0.4f;
// A root that starts or stops at once says nothing about what comes next.
constexpr float kMaxAccelerationMps2 = 0.6f * kGravityMps2;
constexpr float kMaxTurnAccelerationRadps2 = 8;

HWY_INLINE Motion Pushed(const BasicTravel<Float>& travel, const Vec3& push_mps2, Float seconds) {
  const Float push_s = SpringLag(kRootSmoothingS) + travel.foresight * seconds *
                                                        kAccelerationLastsS /
                                                        (seconds + kAccelerationLastsS);
  const Vec3& velocity = travel.velocity_mps.value;
  const Float braking = -(push_mps2.x * velocity.x + push_mps2.z * velocity.z);
  const Float square = HorizontalSquare(velocity);
  Float along_s = push_s;
  if (const Mask stops = braking * push_s > square; Any(stops)) {
    along_s = Select(stops, square / braking, push_s);
  }
  const Float turn = travel.turn_radps.value + push_s * Clamp(travel.turn_radps.velocity,
                                                              -kMaxTurnAccelerationRadps2,
                                                              kMaxTurnAccelerationRadps2);
  return {Horizontal(velocity + push_mps2 * along_s),
          Select(turn * travel.turn_radps.value > 0, turn, 0)};
}

}  // namespace

Vec3 Believable(const Vec3& acceleration_mps2) {
  const Float square = HorizontalSquare(acceleration_mps2);
  const Mask sudden = square > kMaxAccelerationMps2 * kMaxAccelerationMps2;
  if (HWY_LIKELY(!Any(sudden))) return acceleration_mps2;
  return acceleration_mps2 * Select(sudden, kMaxAccelerationMps2 / Sqrt(square), 1);
}

Motion MotionIn(const BasicTravel<Float>& travel, Float seconds) {
  return Pushed(travel, Believable(travel.velocity_mps.velocity), seconds);
}

PredictedMove PredictMove(const BasicTravel<Float>& travel, Float seconds) {
  const Vec3 push_mps2 = Believable(travel.velocity_mps.velocity);
  const Float step_s = seconds * (1.0f / 3);
  PredictedMove way = {{0, 0, 0}, 0};
  for (const float middle : {0.5f, 1.5f, 2.5f}) {
    const Motion motion = Pushed(travel, push_mps2, middle * step_s);
    const Float turn_rad = motion.turn_radps * step_s;
    const Heading heading = HeadingOf(way.turned_rad + turn_rad * 0.5f);
    way = {Horizontal(way.moved_m + heading.ToWorld(motion.velocity_mps) * step_s),
           way.turned_rad + turn_rad};
  }
  return way;
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
