#include "core/gaze/lanes/gaze.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

constexpr float kHeadTurnBeats = 0.4f;    // A half-life.
constexpr float kLeanBeats = 1.1f;        // The body follows well after the head.
constexpr float kFastestTargetRadps = 4;  // A goal that moves faster has jumped.
constexpr float kSaccadeS = 0.021f;
constexpr float kSaccadeSPerDeg = 0.0022f;
constexpr float kLeastConvergence = 1e-3f;
constexpr float kMostConvergence = 2;

Vec3 InCone(const Vec3& angles_rad, float max_pitch_rad, float max_yaw_rad) {
  return {Clamp(angles_rad.x, -max_pitch_rad, max_pitch_rad),
          Clamp(angles_rad.y, -max_yaw_rad, max_yaw_rad), 0};
}

// A creature gives up on what passes behind it, and does not turn to what passes overhead, so that
// it never whips from one side to the other. `beyond_rad` widens the head's cone.
Vec3 AnglesTo(const Vec3& offset_m, const GazeSettings& settings, float beyond_rad = 0) {
  const Float yaw = Atan2(offset_m.x, offset_m.z);
  const Float pitch = Atan2(offset_m.y, Sqrt(HorizontalSquare(offset_m)));
  const Float overhead = SmoothStep(Radians(80), Radians(90), Abs(pitch));
  const Float behind = SmoothStep(Mix(settings.max_yaw_rad, kPi, 0.5f), kPi, Abs(yaw));
  const Vec3 angles = InCone({pitch, yaw, 0}, settings.max_pitch_rad + beyond_rad,
                             settings.max_yaw_rad + beyond_rad);
  return {angles.x * (1 - behind * (1 - overhead)), angles.y * (1 - behind) * (1 - overhead), 0};
}

Float SizeOf(const Vec3& angles_rad) { return Sqrt(Square(angles_rad.x) + Square(angles_rad.y)); }

Vec3 AnglesOf(const EyeTurn<Float>& eyes) {
  return eyes.goal_rad + eyes.saccade_rad * (1 - SmoothStep(eyes.progress));
}

void TurnHead(const Vec3& offset_m, Mask jumped, const LaneObserver& observer,
              HeadTurn<Float>& head) {
  const GazeSettings& settings = observer.settings;
  const Vec3 goal = AnglesTo(offset_m, settings);
  const Damping damping(kHeadTurnBeats * observer.beat_s, observer.dt_s);
  const Vec3 drift = (goal - head.goal_rad) * (1 / observer.dt_s);
  Follow(head.drift_radps, drift, damping);
  head.drift_radps = Select(jumped | observer.cut | (SizeOf(drift) > kFastestTargetRadps),
                            AtRest(Vec3{0, 0, 0}), head.drift_radps);
  head.goal_rad = goal;

  // Aiming ahead of a moving target makes up for the spring's lag.
  const Float lead_s = Max(2 / damping.rate - observer.dt_s * 0.5f, 0);
  const Vec3 step =
      InCone(goal + head.drift_radps.value * lead_s, settings.max_pitch_rad, settings.max_yaw_rad) -
      head.aim_rad;
  const Float longest_rad = settings.max_speed_radps * observer.dt_s;
  head.aim_rad = Select(observer.cut, goal,
                        head.aim_rad + step * (longest_rad / Max(SizeOf(step), longest_rad)));
  head.angles_rad = Select(observer.cut, AtRest(goal), head.angles_rad);
  Follow(head.angles_rad, head.aim_rad, damping);
}

void TurnEyes(const Vec3& offset_m, Mask jumped, const LaneObserver& observer,
              EyeTurn<Float>& eyes) {
  Vec3 goal = AnglesTo(offset_m, observer.settings, observer.settings.eye_cone_rad);
  goal.z = Clamp(observer.body.leg_m * observer.scale / Length(offset_m), kLeastConvergence,
                 kMostConvergence);
  const Mask outrun = SizeOf(goal - eyes.goal_rad) > kFastestTargetRadps * observer.dt_s;
  const Mask starts = (jumped | ((eyes.progress >= 1) & outrun)) & !observer.cut;
  eyes.saccade_rad = Select(starts, AnglesOf(eyes) - goal, eyes.saccade_rad);
  eyes.goal_rad = goal;
  const Float saccade_s = kSaccadeS + Degrees(kSaccadeSPerDeg) * SizeOf(eyes.saccade_rad);
  eyes.progress =
      Select(observer.cut, 1, Min(Select(starts, 0, eyes.progress) + observer.dt_s / saccade_s, 1));
}

}  // namespace

Vec3 DirectionOf(const Vec3& angles_rad) {
  const SineCosine pitch = SinCos(angles_rad.x);
  const SineCosine yaw = SinCos(angles_rad.y);
  return {yaw.sin * pitch.cos, pitch.sin, yaw.cos * pitch.cos};
}

Vec3 Fixation(const EyeTurn<Float>& eyes, Float leg_m) {
  const Vec3 angles = AnglesOf(eyes);
  return DirectionOf(angles) * (leg_m / Max(angles.z, kLeastConvergence));
}

BasicGaze<Float> TurnGaze(const Each<Gaze>& gazes, Mask look, const LaneObserver& observer) {
  BasicGaze<Float> gaze = gazes.Gather<BasicGaze>(std::identity());
  if (!Any(look)) return gaze;
  const auto [x, y, z, flags] = gazes.Collect([](const Gaze& one) {
    return std::array{one.eyes_target_m.x(), one.eyes_target_m.y(), one.eyes_target_m.z(),
                      Flags::Pack(one.is_place, one.jumped, one.eyes_jumped)};
  });
  const auto [is_place, jumped, eyes_jumped] = Flags::Unpack<3>(flags);
  const Vec3 from_m = Select(is_place, gaze.head_m, Splat(observer.body.head_m) * observer.scale);
  TurnHead(gaze.target_m - from_m, jumped, observer, gaze.head);
  TurnEyes(Vec3{x, y, z} - from_m, eyes_jumped, observer, gaze.eyes);

  const Vec3 lean_m =
      DirectionOf(gaze.head.angles_rad.value) * Select(is_place, observer.most_lean_m, 0);
  gaze.lean_m = Select(observer.cut, AtRest(lean_m), gaze.lean_m);
  Follow(gaze.lean_m, lean_m, {kLeanBeats * observer.beat_s, observer.dt_s});
  if (Any(!look)) gaze = SelectEach(look, gaze, gazes.Gather<BasicGaze>(std::identity()));
  gazes.Scatter<BasicGaze>(gaze, std::identity());
  return gaze;
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
