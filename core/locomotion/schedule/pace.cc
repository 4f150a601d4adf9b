#include "core/locomotion/schedule/pace.h"

#include <cmath>

#include "core/compiler.h"
#include "core/locomotion/schedule/gait.h"
#include "core/locomotion/schedule/glide.h"
#include "core/locomotion/schedule/reactive/tempo.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kLongestCycleBeats = 4.3f;
constexpr float kSettlingCycleBeats = 3;
constexpr float kShortestCycleBeats = 0.45f;
constexpr float kShortestSwingBeats = 1.1f;  // If the duty can be spared.
constexpr float kLeastWalkingDuty = 0.54f;
constexpr float kLongestSwingBeats = 1.6f;
constexpr float kMaxTurnPerCycleRad = Radians(65);
constexpr float kPatterBeats = 1.3f;
constexpr float kMaxSidestepLegs = 0.62f;
constexpr float kSteepStride = 0.8f;
constexpr float kTreadLock = 1.2f;
constexpr float kStillVigour = 0.015f;
constexpr float kUnderWayVigour = 0.2f;

Speeds SpeedsOf(const BodyMetrics& body, const Motion& motion) {
  Speeds speeds;
  speeds.turn_radps += std::abs(motion.turn_radps);
  float greatest_square = Square(speeds.any_mps);
  for (const LegMetrics& leg : body.legs) {
    const Vec3 velocity = motion.At(leg.moving_home_m);
    greatest_square = Max(greatest_square, velocity.squaredNorm());
    speeds.sideways_mps = Max(speeds.sideways_mps, std::abs(velocity.x()));
  }
  speeds.any_mps = std::sqrt(greatest_square);
  return speeds;
}

float VigourOf(const BodyMetrics& body, float speed_mps) {
  return speed_mps * (body.beat_s / body.froude_height_m);
}

// Alexander's rule, that a stride is 2.3·h·Fr^0.3, as a duration.
float NaturalCycle(const BodyMetrics& body, Gait gait, float vigour) {
  const float longest = kLongestCycleBeats * (gait == Gait::kWave ? 1.5f : 1);
  return Min(2.3f * Pow(vigour, -0.4f), longest) * body.beat_s * Mix(1.0f, 0.85f, body.extent);
}

// The legs get ready for more speed, but slow down only with the body.
Motion MotionToPaceFor(const Travel& travel, const BodyMetrics& body) {
  const Motion soon = travel.MotionIn(0.5f * body.beat_s);
  return soon.velocity_mps.squaredNorm() < travel.velocity_mps.value.squaredNorm()
             ? travel.MotionIn(0)
             : soon;
}

// Feet that land ahead of their aims lengthen the stride. That locks it to the treads of a stair.
float LockedToTreads(float cycle_s, float overstep_m, const Motion& motion, const Speeds& speeds) {
  const float forwards = motion.velocity_mps.z() / speeds.any_mps;
  const float share = kTreadLock * overstep_m * forwards / (speeds.any_mps * cycle_s);
  return cycle_s * (1 + Clamped(share, -0.25f, 0.25f));
}

// Turns and sidesteps take short steps. In a spin the legs twist farther rather than patter.
float LongestCycle(const BodyMetrics& body, const Speeds& speeds) {
  const float turn_s = kMaxTurnPerCycleRad * Mix(1.0f, 0.55f, body.extent) / speeds.turn_radps;
  const float sidestep_m = kMaxSidestepLegs * Mix(1.0f, 0.8f, body.extent) * body.leg_m;
  return Min(Clamped(kPatterBeats * body.beat_s, turn_s, 1.7f * turn_s),
             sidestep_m / speeds.sideways_mps);
}

struct Tempo {
  float cycle_s;
  float duty;
};

// Short of room for its stance, a gait first gives up duty and then quickens.
Tempo FitTempo(float cycle_s, float longest_stance_s, const GaitShape& shape,
               const BodyMetrics& body) {
  float duty = Clamped(longest_stance_s / cycle_s, shape.least_duty, shape.duty);
  cycle_s = Max(Min(cycle_s, longest_stance_s / duty), kShortestCycleBeats * body.beat_s);
  if (shape.bounce > 0) return {cycle_s, duty};
  const float beat = body.beat_s / cycle_s;
  duty = Min(duty, Max(1 - kShortestSwingBeats * beat, kLeastWalkingDuty));
  return {cycle_s, Max(duty, 1 - kLongestSwingBeats * beat)};
}

}  // namespace

FOOTFALL_FLATTEN void Pace::Update(const Travel& travel, const Vec3& gradient, float overstep_m,
                                   const Substep& substep) {
  const BodyMetrics& body = substep.body;
  const Style& style = substep.held_inputs.style;
  const Motion motion = MotionToPaceFor(travel, body);
  const Speeds speeds = SpeedsOf(body, motion);
  const float foot_vigour = VigourOf(body, speeds.any_mps);
  const Damping gently = substep.Ease(0.5f);
  vigour.Follow(foot_vigour, gently);
  // Straight knees must start to bend gently. Bent ones must have room again by the first step.
  const float glide_height = GlidingHeight(substep.held_inputs.glide);
  if (glide_height >= height.value) height = {glide_height};
  height.Follow(glide_height, gently);
  if (body.steps.reactive) return FollowReactiveTempo(speeds, substep, *this);

  const bool settling = foot_vigour < kStillVigour;
  const float froude =
      Square(body.ranks > 2 ? foot_vigour : VigourOf(body, motion.velocity_mps.norm()));
  gait = ChooseGait(body, settling && body.ranks <= 2 ? Gait::kAuto : style.gait, gait, froude);
  const GaitShape shape = ShapeOf(gait, body, froude);

  const float stride = body.stride * style.stride;
  const float running_travel = body.ranks > 1 ? 1.04f : 0.9f;
  stance_travel_m =
      body.travel_m * Clamped(stride, 1.0f, 1.25f) * Mix(1.0f, running_travel, bounce.value);
  const float on_slope = Mix(1.0f, kSteepStride, SmoothStep(0.1f, 0.55f, gradient.norm()));
  const float natural_s = settling ? kSettlingCycleBeats * body.beat_s
                                   : NaturalCycle(body, gait, foot_vigour) * stride * on_slope;
  const float wanted_s =
      Min(LockedToTreads(natural_s, overstep_m, motion, speeds), LongestCycle(body, speeds));
  const auto [cycle, share] = FitTempo(wanted_s, stance_travel_m / speeds.any_mps, shape, body);

  if (!stepping) cycle_s = {cycle}, duty = {share};
  const Damping quickly = substep.Ease(0.25f);
  cycle_s.Follow(cycle, cycle < 0.8f * cycle_s.value ? substep.Ease(0.15f) : quickly);
  duty.Follow(share, quickly);
  cycle_s.value = Max(cycle_s.value, kShortestCycleBeats * body.beat_s);
  bounce.Follow(shape.bounce, gently);
}

Vec3 HomeOf(const LegMetrics& leg, const BodyMetrics& body, const Motion& motion,
            const Pace& pace) {
  const Vec3 velocity = motion.At(leg.standing_home_m);
  const float under_way_mps = kUnderWayVigour * body.froude_height_m / body.beat_s;
  const float moving = velocity.squaredNorm() >= Square(under_way_mps)
                           ? 1
                           : SmoothStep(0, under_way_mps, velocity.norm());
  Vec3 home = Mix(leg.standing_home_m, leg.moving_home_m, moving);
  // The feet of a pair that sidesteps come this much nearer each other once in every cycle.
  const float closing_m = SmoothMax(velocity.x(), -velocity.x(), 0.05f * body.leg_m / body.beat_s) *
                          Min(pace.cycle_s.value, kLongestCycleBeats * body.beat_s) / 2;
  const float spare_m = std::abs(home.x()) - leg.sole.half_width_m - 0.02f * leg.length_m;
  home.x() += leg.side * moving * SmoothMax(closing_m / 2 - spare_m, 0, 0.03f * leg.length_m);
  return home;
}

}  // namespace footfall
