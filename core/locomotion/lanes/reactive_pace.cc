// Steps that are quick enough for every reactive foot to keep up.
#include "core/locomotion/lanes/gait.h"
#include "core/locomotion/schedule/reactive/step_slots.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

struct ReactiveTuning {
  float easiest_step_beats = 1.5f;
  float briskest_step_beats = 0.4f;
  float longest_lead_beats = 3;
  // What the body may do while a foot waits for its turn.
  float wait_travels = 0.75f;
  float wait_sideways_legs = 0.3f;
  float wait_rad = Radians(45);
};
constexpr ReactiveTuning kReactive;

Float StepDuration(const LaneWalker& walker, const Speeds& speeds, Float stride) {
  const BodyMetrics& body = walker.body;
  const Float room_m = walker.Scaled(
      std::min(kReactive.wait_travels * body.travel_m, body.steps.leash_legs * body.leg_m));
  const Float rooms_per_s =
      Length({speeds.any_mps / (room_m * Min(stride, 1.25f)),
              speeds.sideways_mps / (kReactive.wait_sideways_legs * walker.leg_m),
              speeds.turn_radps / (kReactive.wait_rad * Mix(1, 0.55f, body.extent))});
  const Float haste = rooms_per_s * static_cast<float>(TurnsPerRound(body) - 1) * walker.beat_s;
  const Float beats = 1 / Sqrt(Square(1 / kReactive.easiest_step_beats) + Square(haste));
  return Max(beats, kReactive.briskest_step_beats) * walker.beat_s * body.steps.duration;
}

// A foot lands as far ahead of its home as it will be behind when it next wants to step.
Float StanceDuration(const LaneWalker& walker, const Speeds& speeds) {
  const StepRules& rules = walker.body.steps;
  const Float swing_s = walker.pace.swing_s.value;
  const Float pause_s = PauseAfter(walker.pace, swing_s);
  const Float queued_s =
      static_cast<float>(TurnsPerRound(walker.body) - 1) * (swing_s + pause_s) + pause_s;
  const Float content_s =
      Min(rules.distance_legs * walker.leg_m / speeds.any_mps, rules.angle_rad / speeds.turn_radps);
  return Max(queued_s,
             Min(2 * (content_s - swing_s), kReactive.longest_lead_beats * walker.beat_s));
}

}  // namespace

Float PauseAfter(const BasicPace<Float>& pace, Float swing_s) {
  return swing_s * Mix(0.2f, 0.02f, Saturate(pace.vigour.value));
}

void FollowReactiveTempo(const Speeds& speeds, Float stride, LaneWalk& walk) {
  LaneWalker& walker = walk.walker;
  BasicPace<Float>& pace = walker.pace;
  const BodyMetrics& body = walker.body;
  const Float swing_s = StepDuration(walker, speeds, stride);
  pace.swing_s = Select(walker.stepping, pace.swing_s, AtRest(swing_s));
  Follow(pace.swing_s, swing_s, walk.substep.Ease(0.2f));
  pace.swing_s.value = Max(pace.swing_s.value, swing_s * 0.5f);

  const Float stance_s = StanceDuration(walker, speeds);
  pace.cycle_s = AtRest(pace.swing_s.value + stance_s);
  pace.duty = AtRest(stance_s / pace.cycle_s.value);
  pace.stance_travel_m =
      walker.Scaled(std::min(body.travel_m, 1.5f * body.steps.leash_legs * body.leg_m));
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
