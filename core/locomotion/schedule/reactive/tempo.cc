#include "core/locomotion/schedule/reactive/tempo.h"

#include <algorithm>
#include <cmath>

#include "core/compiler.h"
#include "core/locomotion/schedule/gait.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kEasiestStepBeats = 1.5f;
constexpr float kBriskestStepBeats = 0.4f;
constexpr float kLongestLeadBeats = 3;

// What the body may do while a foot waits for its turn.
constexpr float kWaitTravels = 0.75f;
constexpr float kWaitSidewaysLegs = 0.3f;
constexpr float kWaitRad = Radians(45);

float StepDuration(const Speeds& speeds, const Substep& substep) {
  const BodyMetrics& body = substep.body;
  const float stride = std::min(body.stride * substep.held_inputs.style.stride, 1.25f);
  const float room_m = std::min(kWaitTravels * body.travel_m, body.steps.leash_legs * body.leg_m);
  const float rooms_per_s = Vec3(speeds.any_mps / (room_m * stride),
                                 speeds.sideways_mps / (kWaitSidewaysLegs * body.leg_m),
                                 speeds.turn_radps / (kWaitRad * Mix(1.0f, 0.55f, body.extent)))
                                .norm();
  const float haste = rooms_per_s * static_cast<float>(TurnsPerRound(body) - 1) * body.beat_s;
  const float beats = 1 / std::sqrt(1 / Square(kEasiestStepBeats) + Square(haste));
  return std::max(beats, kBriskestStepBeats) * body.beat_s * body.steps.duration;
}

// A foot lands as far ahead of its home as it will be behind when it next wants to step.
float StanceDuration(const Speeds& speeds, const BodyMetrics& body, const Pace& pace) {
  const float swing_s = pace.swing_s.value;
  const float pause_s = PauseAfter(swing_s, pace);
  const float queued_s =
      static_cast<float>(TurnsPerRound(body) - 1) * (swing_s + pause_s) + pause_s;
  const float content_s = std::min(body.steps.distance_legs * body.leg_m / speeds.any_mps,
                                   body.steps.angle_rad / speeds.turn_radps);
  return std::max(queued_s, std::min(2 * (content_s - swing_s), kLongestLeadBeats * body.beat_s));
}

}  // namespace

int TurnsPerRound(const BodyMetrics& body) {
  const int most = body.steps.max_moving_feet;
  return std::max((static_cast<int>(body.legs.size()) + most - 1) / most, 2);
}

float PauseAfter(float swing_s, const Pace& pace) {
  return swing_s * Mix(0.2f, 0.02f, Saturate(pace.vigour.value));
}

void FollowReactiveTempo(const Speeds& speeds, const Substep& substep, Pace& pace) {
  const BodyMetrics& body = substep.body;
  const float swing_s = StepDuration(speeds, substep);
  const Damping quickly = substep.Ease(0.2f);
  if (!pace.stepping) pace.swing_s = {swing_s};
  pace.swing_s.Follow(swing_s, quickly);
  pace.swing_s.value = std::max(pace.swing_s.value, swing_s / 2);

  const float stance_s = StanceDuration(speeds, body, pace);
  pace.cycle_s = {pace.swing_s.value + stance_s};
  pace.duty = {stance_s / pace.cycle_s.value};
  pace.stance_travel_m = std::min(body.travel_m, 1.5f * body.steps.leash_legs * body.leg_m);
  pace.gait = ChooseGait(body, Gait::kWalk, pace.gait, 0);
}

// A foot hurries to spare a lame partner.
float ReactiveSwingS(const Walker& walker, const BodyMetrics& body, int leg) {
  const int partner = body.legs[leg].partner;
  const float spared = partner == kNoLeg ? 0 : Saturate(walker.feet[partner].lameness.value) / 2;
  return walker.pace.swing_s.value * (1 - spared) / walker.pace.hurry.value;
}

FOOTFALL_NOINLINE StepTiming ReactiveTiming(const Walker& walker, const BodyMetrics& body,
                                            int leg) {
  const Foot& foot = walker.feet[leg];
  const float stance_s = walker.pace.duty.value / walker.pace.cycles_per_s();
  float swing_s = ReactiveSwingS(walker, body, leg);
  if (!foot.swinging()) {
    return {foot.step_request->lifts_in_s, foot.step_request->lifts_in_s + swing_s, swing_s,
            stance_s};
  }
  if (foot.swing.own_duration_s > 0) swing_s = foot.swing.own_duration_s;
  if (foot.commanded()) swing_s = foot.swing.commanded_s;
  return {0, (1 - foot.swing.progress) * swing_s, swing_s, stance_s};
}

}  // namespace footfall
