#include "core/locomotion/lanes/drives.h"

#include "core/locomotion/lanes/gait.h"
#include "core/math/lane_oscillator.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

struct DriveTuning {
  float impact_cycles = 0.12f;  // After a plant.
  // The heights of the hips between which a body comes to look heavy by itself.
  float light_m = 1.2f;
  float heavy_m = 6;
  float breaths = 5;           // In a life cycle, at rest,
  float panting_breaths = 16;  // and how many more after a long run.
  float tiring_beats = 12;
  float recovery_beats = 36;
  float momentum_rad_per_beat = 2;
  float momentum_damping = 0.33f;  // Lower rocks for longer after a stop.
};
constexpr DriveTuning kDrive;

// The signals of the gait's clock are read early, to make up for the springs that they drive.
Girdle ReadGirdle(const LaneWalk& walk, const PlacedFoot* placed, int rank, float lag_cycles,
                  Float heaviness) {
  const LaneWalker& walker = walk.walker;
  const Float lead = SpringLag(kQuickBeats) * walker.beat_s * walker.cycles_per_s() -
                     lag_cycles * walker.pace.bounce.value;
  const Float striding = Select(walker.stepping, walker.striding() * 0.5f, 0);
  Girdle sum = {};
  for (const LaneFoot& foot : walk.feet) {
    if (foot.limb.rank != rank) continue;
    const Float ahead =
        (placed[foot.leg].placement.point_m.z - foot.home_m.z) / walker.Scaled(foot.limb.length_m);
    const Float over = CosOfCycles(foot.phase + lead - walker.pace.duty.value * 0.5f);
    const Float weight = Select(foot.loose, 0, striding);
    sum.vault = sum.vault + weight * (2 * over * over - 1);
    sum.support = sum.support + weight * over * foot.limb.side;
    sum.load = sum.load + weight * over;
    sum.limp = sum.limp + weight * over * foot.lameness.value;
    sum.scissor = sum.scissor + foot.limb.side * ahead;
    sum.reach = sum.reach + ahead * 0.5f;
    if (!Any(heaviness > 0)) continue;
    const Float near = 0.5f + 0.5f * CosOfCycles(foot.phase + lead - kDrive.impact_cycles);
    sum.impact = sum.impact + 2 * weight * heaviness * Square(Square(Square(near)));
  }
  return sum;
}

// Moves on by itself, since the breath quickens after a run.
Float Breathe(const LaneWalk& walk, BasicTrunkMotion<Float>& motion) {
  const Float beats = walk.substep.dt_s / walk.walker.beat_s;
  const Float effort = Saturate(2 * walk.walker.pace.vigour.value - 1);
  const Float rate =
      Select(effort > motion.exertion, 1 / kDrive.tiring_beats, 1 / kDrive.recovery_beats);
  const Float exertion = Mix(motion.exertion, effort, Min(rate * beats, 1));
  motion.exertion = Select(exertion < 1e-4f, 0, exertion);
  motion.panting = WrapCycles(motion.panting +
                              motion.exertion * beats * (kDrive.panting_breaths / kLifeCycleBeats));
  return 1 + 1.5f * motion.exertion;
}

Idling Idle(const LaneWalk& walk, LaneTrunk& trunk) {
  const LaneWalker& walker = walk.walker;
  const Float depth = Breathe(walk, trunk.motion);
  const Float rest = Select(trunk.airborne, 0, walker.gaits.idle * (1 - walker.striding()));
  if (!Any(rest > 0)) return {};
  // Weight stays on one foot for a while, and then crosses over.
  const Float weight = SoftLimit(2 * walker.Wave(2, 0) + 1.4f * walker.Wave(3, 0.3f), 1);
  return {.breath = rest * depth * walker.Wave(kDrive.breaths, trunk.motion.panting),
          .weight = rest * weight,
          .drift = rest * walker.Wave(3, 0.6f),
          .wag = rest * walker.Wave(7, 0) * (0.7f + 0.3f * walker.Wave(2, 0.2f))};
}

Flight Fly(const LaneWalker& walker, const LaneTrunk& trunk) {
  if (HWY_LIKELY(!Any(trunk.airborne))) return {};
  const Float airborne = Select(trunk.airborne, 1, 0);
  const Float rising = SoftLimit(-1.5f * walker.VigourOf(trunk.fall_speed_mps), 1);
  return {airborne, airborne * rising, airborne * (0.6f - 0.4f * rising) * walker.Wave(19, 0)};
}

Float FollowPush(const LaneWalk& walk, Spring<Float>& momentum) {
  const LaneWalker& walker = walk.walker;
  const Float push = Believable(walker.travel.velocity_mps.velocity).z * (1 / kGravityMps2);
  Float offset = momentum.value - push;
  Oscillator(kDrive.momentum_rad_per_beat * walk.substep.dt_s / walker.beat_s,
             kDrive.momentum_damping)
      .Step(offset, momentum.velocity);
  const Mask rests = Square(offset) + Square(momentum.velocity) < kRestingSpringSquare;
  momentum = Select(rests, AtRest(push), Spring<Float>{push + offset, momentum.velocity});
  return Mix(push, momentum.value, walker.gaits.curves.follow_through);
}

Float PathTurn(const LaneWalker& walker) {
  const BodyMetrics& body = walker.body;
  const auto [velocity, turn_radps] = walker.motion();
  const Float speed = Length(velocity) + 0.25f * walker.leg_m / walker.beat_s;
  const float length_m = body.wheelbase_m > 0 ? body.wheelbase_m : 0.4f * body.leg_m;
  return SoftLimit(turn_radps * walker.Scaled(length_m) / speed, 0.6f);
}

}  // namespace

Drives::Drives(const LaneWalk& walk, const PlacedFoot* placed, LaneTrunk& trunk)
    : idling(Idle(walk, trunk)),
      flight(Fly(walk.walker, trunk)),
      push(FollowPush(walk, trunk.motion.momentum)),
      path_turn_rad(PathTurn(walk.walker)),
      quickly(walk.substep.Ease(kQuickBeats)),
      gently(walk.substep.Ease(kGentleBeats)) {
  const LaneWalker& walker = walk.walker;
  const TrunkCurves& curves = walker.gaits.curves;
  const Float heaviness =
      curves.weight + 1.5f * Sqrt(Saturate((walker.height_m - kDrive.light_m) *
                                           (1 / (kDrive.heavy_m - kDrive.light_m))));
  hind = ReadGirdle(walk, placed, walker.body.ranks - 1, 0, heaviness);
  front = walker.body.ranks > 1 ? ReadGirdle(walk, placed, 0, curves.front_lag, heaviness) : hind;

  const auto [bob] = walk.substep.jobs.Collect(
      [](const WalkJob& job) { return std::array{job.substep.held_inputs.style.bob}; });
  Follow(trunk.motion.bob, walker.gaits.bob * bob, gently);
  suppleness = trunk.motion.bob.value * (1 - 0.7f * walker.body.extent);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
