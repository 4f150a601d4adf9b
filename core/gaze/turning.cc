#include "core/gaze/turning.h"

#include <cmath>

#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kHeadTurnBeats = 0.4f;    // A half-life.
constexpr float kFastestTargetRadps = 4;  // A goal that moves faster has jumped.

constexpr float kSaccadeS = 0.021f;
constexpr float kSaccadeSPerDeg = 0.0022f;
constexpr float kLeastConvergence = 1e-3f;
constexpr float kMostConvergence = 2;

Vec3 InCone(const Vec3& angles_rad, float max_pitch_rad, float max_yaw_rad) {
  return {Clamped(angles_rad.x(), -max_pitch_rad, max_pitch_rad),
          Clamped(angles_rad.y(), -max_yaw_rad, max_yaw_rad), 0};
}

// A creature gives up on what passes behind it, and does not turn to what passes overhead, so that
// it never whips from one side to the other. `beyond_rad` widens the head's cone.
Vec3 AnglesTo(const Vec3& offset_m, const GazeSettings& settings, float beyond_rad = 0) {
  const float yaw = Atan2(offset_m.x(), offset_m.z());
  const float pitch = Atan2(offset_m.y(), Horizontal(offset_m).norm());
  const float overhead = SmoothStep(Radians(80), Radians(90), std::abs(pitch));
  const float behind = SmoothStep(Mix(settings.max_yaw_rad, kPi, 0.5f), kPi, std::abs(yaw));
  const Vec3 angles = InCone({pitch, yaw, 0}, settings.max_pitch_rad + beyond_rad,
                             settings.max_yaw_rad + beyond_rad);
  return {angles.x() * (1 - behind * (1 - overhead)), angles.y() * (1 - behind) * (1 - overhead),
          0};
}

float SizeOf(const Vec3& angles_rad) { return angles_rad.head<2>().norm(); }

Vec3 AnglesOf(const EyeTurn& eyes) {
  return eyes.goal_rad + eyes.saccade_rad * (1 - SmoothStep(eyes.progress));
}

}  // namespace

Vec3 DirectionOf(const Vec3& angles_rad) {
  const auto [up, level] = SinCos(angles_rad.x());
  return Heading(angles_rad.y()).forward() * level + Vec3(0, up, 0);
}

void HeadTurn::Follow(const Vec3& offset_m, bool jumped, const Observer& observer) {
  const GazeSettings& settings = observer.settings;
  const Vec3 goal = AnglesTo(offset_m, settings);
  if (observer.cut) {
    *this = {.goal_rad = goal, .aim_rad = goal, .angles_rad = {goal}};
    return;
  }
  const Damping damping = observer.Ease(kHeadTurnBeats);
  const Vec3 drift = (goal - goal_rad) / observer.dt_s;
  if (jumped || SizeOf(drift) > kFastestTargetRadps) {
    drift_radps = {};
  } else {
    drift_radps.Follow(drift, damping);
  }
  goal_rad = goal;

  // Aiming ahead of a moving target makes up for the spring's lag.
  const float lead_s = Max(2 / damping.rate - observer.dt_s / 2, 0.0f);
  const Vec3 step =
      InCone(goal + drift_radps.value * lead_s, settings.max_pitch_rad, settings.max_yaw_rad) -
      aim_rad;
  const float longest_rad = settings.max_speed_radps * observer.dt_s;
  aim_rad += step * (longest_rad / Max(SizeOf(step), longest_rad));
  angles_rad.Follow(aim_rad, damping);
}

void EyeTurn::Follow(const Vec3& offset_m, bool jumped, const Observer& observer) {
  Vec3 goal = AnglesTo(offset_m, observer.settings, observer.settings.eye_cone_rad);
  const float leg_m = observer.body.leg_m;
  goal.z() = Max(leg_m / Max(offset_m.norm(), leg_m / kMostConvergence), kLeastConvergence);
  if (observer.cut) {
    progress = 1;
  } else if (jumped ||
             (progress >= 1 && SizeOf(goal - goal_rad) > kFastestTargetRadps * observer.dt_s)) {
    saccade_rad = AnglesOf(*this) - goal;
    progress = 0;
  }
  goal_rad = goal;
  if (progress < 1) {
    progress += observer.dt_s / (kSaccadeS + kSaccadeSPerDeg * Degrees(SizeOf(saccade_rad)));
  }
}

Vec3 EyeTurn::Fixation(float leg_m) const {
  const Vec3 angles = AnglesOf(*this);
  return DirectionOf(angles) * (leg_m / Max(angles.z(), kLeastConvergence));
}

}  // namespace footfall
