// The gait, the cycle and the duty that suit a speed.
#include "core/locomotion/lanes/gait.h"
#include "core/locomotion/schedule/glide.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

struct PaceTuning {
  float gait_hysteresis = 0.08f;  // Lower flickers between gaits at their border.
  float settling_cycle_beats = 3;
  float shortest_cycle_beats = 0.45f;
  float shortest_swing_beats = 1.1f;  // If the duty can be spared.
  float longest_swing_beats = 1.6f;
  float least_walking_duty = 0.54f;
  float max_turn_per_cycle_rad = Radians(65);  // Higher crosses the legs.
  float patter_beats = 1.3f;                   // In a spin the legs twist rather than go faster.
  float shuffle_beats = 1.15f;                 // Likewise a fast sidestep widens its stance.
  float max_sidestep_legs = 0.62f;
  float longest_sidestep_beats = 4.3f;
  float steep_stride = 0.8f;           // A factor, on the steepest slope.
  float tread_lock = 1.2f;             // Lower drifts off a stair's treads. Higher hunts.
  float stair_habit = 0.4f;            // Lower changes the treads of a step in mid-flight.
  float stair_caution = 0.2f;          // Lower takes two treads sooner.
  float longest_stair_stride = 1.45f;  // A factor. Wider treads take two steps each.
  float own_tempo = 0.03f;             // The most that a creature's cycle differs from the usual,
  float wander = 0.014f;               // and how far it strays from that.
  float still_vigour = 0.015f;
  float under_way_vigour = 0.2f;  // By this, the feet have come in under the body.
};
constexpr PaceTuning kPace;

// The legs get ready for more speed, but slow down only with the body.
Motion MotionToPaceFor(const LaneWalker& walker) {
  const Motion now = MotionIn(walker.travel, 0);
  const Motion soon = MotionIn(walker.travel, 0.5f * walker.beat_s);
  const Mask slows =
      HorizontalSquare(soon.velocity_mps) < HorizontalSquare(walker.travel.velocity_mps.value);
  return {Select(slows, now.velocity_mps, soon.velocity_mps),
          Select(slows, now.turn_radps, soon.turn_radps)};
}

Speeds SpeedsOf(const LaneWalker& walker, const Motion& motion) {
  constexpr float kLeast = 1e-6f;
  Float square = kLeast * kLeast;
  Float sideways_mps = kLeast;
  for (const LegMetrics& limb : walker.body.legs) {
    const Vec3 velocity = motion.At(walker.Scaled(limb.moving_home_m));
    square = Max(square, HorizontalSquare(velocity));
    sideways_mps = Max(sideways_mps, Abs(velocity.x));
  }
  return {Sqrt(square), sideways_mps, Abs(motion.turn_radps) + kLeast};
}

// The present gait holds on a little past its thresholds.
void ChooseGait(Float wanted_row, Float froude, LaneWalker& walker) {
  const std::vector<GaitRow>& rows = walker.gaits.rows;
  Float chosen = 0;
  for (size_t i = 1; i < rows.size(); ++i) {
    const auto row = static_cast<float>(i);
    const Float margin =
        Select(walker.gait_row < row, 1 + kPace.gait_hysteresis, 1 - kPace.gait_hysteresis);
    chosen = Select(froude > rows[i].from_froude * margin, row, chosen);
  }
  // A gallop that is asked for is a canter, unless it is fast enough.
  const Mask by_speed =
      (wanted_row < 0) | ((wanted_row >= RowOf(Gait::kGallop)) & (chosen > wanted_row));
  chosen = Select(by_speed, chosen, Min(wanted_row, static_cast<float>(rows.size() - 1)));
  walker.each.ForEach(
      Abs(chosen - walker.gait_row) > 0,
      [&](Walker& one, float row) {
        one.pace.gait = GaitOf(rows[static_cast<size_t>(row)].kind);
        one.pace.rotary = row == kRotaryGallopRow;
      },
      chosen);
  walker.gait_row = chosen;
}

Float AtSpeed(const LaneWalker& walker, BySpeed GaitRow::*column, Float froude) {
  return walker.OfGait([&](const GaitRow& row) {
    const BySpeed& value = row.*column;
    const float per_froude = 1 / (value.to_froude - value.from_froude);
    return Mix(value.slow, value.fast, Saturate((froude - value.from_froude) * per_froude));
  });
}

// Alexander's rule, that a stride goes with h·Fr^0.3, as a duration. The power of -0.4 starts from
// that of -3/8, and takes two steps of Newton's method.
Float NaturalCycle(const LaneWalker& walker, Float vigour) {
  const Float v = Clamp(vigour, 0.05f, 100);
  const Float quarter = Sqrt(Sqrt(v));
  Float power = 1 / (quarter * Sqrt(quarter));
  for (int i = 0; i < 2; ++i) power = power * (1.2f - 0.2f * Square(v * Square(power)) * power);
  return Min(walker.OfGait(&GaitRow::stride) * power,
             walker.OfGait(&GaitRow::longest_cycle_beats)) *
         walker.beat_s * Mix(1, 0.85f, walker.body.extent);
}

// On stairs each step of two legs, or each stride of more, takes a whole number of treads.
Float FittedToStairs(Float cycle_s, const LaneWalker& walker, const Speeds& speeds) {
  const Mask on_stairs = (walker.pace.tread_m > 0) & (Forwards(walker) >= 1);
  if (HWY_LIKELY(!Any(on_stairs))) return cycle_s;
  const Float unit_s = Max(walker.pace.tread_m, 1e-3f * walker.leg_m) *
                       (walker.body.ranks > 1 ? 1.0f : 2.0f) / speeds.any_mps;
  const Float units = Rounded(Mix(cycle_s, walker.pace.cycle_s.value, kPace.stair_habit) / unit_s -
                              kPace.stair_caution);
  const Float fitted_s = Max(units, 1) * unit_s;
  return Select(on_stairs & (fitted_s < kPace.longest_stair_stride * cycle_s), fitted_s, cycle_s);
}

// Feet that land ahead of their aims lengthen the stride. That locks it to the treads of a stair.
Float LockedToTreads(Float cycle_s, std::span<const LaneFoot> feet, const Motion& motion,
                     const Speeds& speeds) {
  Float overstep_m = 0;
  for (const LaneFoot& foot : feet) {
    overstep_m = overstep_m + Select(foot.swinging, foot.next.shift_m, foot.hold.shift_m);
  }
  const Float share = kPace.tread_lock / static_cast<float>(feet.size()) * overstep_m *
                      motion.velocity_mps.z / (Square(speeds.any_mps) * cycle_s);
  return cycle_s * (1 + Clamp(share, -0.25f, 0.25f));
}

// Turns and sidesteps take short steps.
Float LongestCycle(const LaneWalker& walker, const Speeds& speeds) {
  const float extent = walker.body.extent;
  const Float turn_s = kPace.max_turn_per_cycle_rad * Mix(1, 0.55f, extent) / speeds.turn_radps;
  const Float sidestep_m = kPace.max_sidestep_legs * Mix(1, 0.8f, extent) * walker.leg_m;
  return Min(Clamp(kPace.patter_beats * walker.beat_s, turn_s, 1.7f * turn_s),
             Max(sidestep_m / speeds.sideways_mps, kPace.shuffle_beats * walker.beat_s));
}

struct Tempo {
  Float cycle_s;
  Float duty;
};

// Short of room for its stance, a gait first gives up duty and then quickens.
Tempo FitTempo(const LaneWalker& walker, Float cycle_s, Float longest_stance_s, Float froude) {
  const Float duty =
      Clamp(longest_stance_s / cycle_s, AtSpeed(walker, &GaitRow::least_duty, froude),
            AtSpeed(walker, &GaitRow::duty, froude));
  cycle_s = Max(Min(cycle_s, longest_stance_s / duty), kPace.shortest_cycle_beats * walker.beat_s);
  const Float beat = walker.beat_s / cycle_s;
  const Float walking =
      Max(Min(duty, Max(1 - kPace.shortest_swing_beats * beat, kPace.least_walking_duty)),
          1 - kPace.longest_swing_beats * beat);
  return {cycle_s, Select(walker.OfGait([](const GaitRow& row) {
            return row.eases_duty * (1 - row.bounce);
          }) > 0,
                          walking, duty)};
}

// A factor on the cycle, so that no two are alike and a crowd falls out of step.
Float Variation(const LaneWalker& walker) {
  const Float wander = walker.Wave(4, 0) + walker.Wave(7, 0.3f);
  return 1 + walker.gaits.variety * (kPace.own_tempo * walker.pace.temper + kPace.wander * wander);
}

void EaseTo(const Tempo& tempo, LaneWalk& walk) {
  BasicPace<Float>& pace = walk.walker.pace;
  pace.cycle_s = Select(walk.walker.stepping, pace.cycle_s, AtRest(tempo.cycle_s));
  pace.duty = Select(walk.walker.stepping, pace.duty, AtRest(tempo.duty));
  const Mask urgent = tempo.cycle_s < 0.8f * pace.cycle_s.value;
  Follow(pace.cycle_s, tempo.cycle_s, walk.substep.Ease(Select(urgent, 0.15f, 0.25f)));
  Follow(pace.duty, tempo.duty, walk.substep.Ease(0.25f));
  pace.cycle_s.value = Max(pace.cycle_s.value, kPace.shortest_cycle_beats * walk.walker.beat_s);
}

FOOTFALL_NOINLINE Vec3 ShiftedHome(const LaneWalker& walker, const LegMetrics& limb,
                                   const Vec3& home_m) {
  const auto [x, z] =
      walker.each.Collect([leg = &limb - walker.body.legs.data()](const Walker& one) {
        if (one.home_shifts_m.empty()) return std::array{0.0f, 0.0f};
        return std::array{one.home_shifts_m[leg].x(), one.home_shifts_m[leg].z()};
      });
  return Select(walker.shifts_homes, home_m + Vec3{x, 0, z}, home_m);
}

}  // namespace

void UpdatePace(LaneWalk& walk) {
  LaneWalker& walker = walk.walker;
  BasicPace<Float>& pace = walker.pace;
  const GaitTable& gaits = walker.gaits;
  const auto [style_stride, style_row, glide_height] =
      walk.substep.jobs.Collect([](const WalkJob& job) {
        const HeldInputs& held = job.substep.held_inputs;
        return std::array{held.style.stride, static_cast<float>(RowOf(held.style.gait)),
                          GlidingHeight(held.glide)};
      });
  const Motion motion = MotionToPaceFor(walker);
  const Speeds speeds = SpeedsOf(walker, motion);
  const Float vigour = walker.VigourOf(speeds.any_mps);
  const Float stride = gaits.stride_scale * style_stride;
  pace.life_clock =
      WrapCycles(pace.life_clock + walk.substep.dt_s / (kLifeCycleBeats * walker.beat_s));
  const Damping gently = walk.substep.Ease(0.5f);
  Follow(pace.vigour, vigour, gently);
  // Straight knees must start to bend gently. Bent ones must have room again by the first step.
  pace.height = Select(glide_height < pace.height.value, pace.height, AtRest(glide_height));
  Follow(pace.height, glide_height, gently);
  if (walker.body.steps.reactive) {
    ChooseGait(0, 0, walker);
    return FollowReactiveTempo(speeds, stride, walk);
  }

  const Mask settling = vigour < kPace.still_vigour;
  const Float froude =
      Square(gaits.paces_by_feet ? vigour : walker.VigourOf(Length(motion.velocity_mps)));
  ChooseGait(gaits.paces_by_feet ? style_row : Select(settling, kNoGaitRow, style_row), froude,
             walker);
  pace.stance_travel_m = walker.Scaled(walker.body.travel_m) * Clamp(stride, 1, 1.25f) *
                         Mix(1, walker.AtBounce(gaits.stride.travel), Forwards(walker));
  const Float on_slope =
      Mix(1, kPace.steep_stride, SmoothStep(0.1f, 0.55f, Length(walker.gradient)));
  const Float natural_s = Select(settling, kPace.settling_cycle_beats * walker.beat_s,
                                 NaturalCycle(walker, vigour) * stride * on_slope);
  const Float wanted_s =
      Min(LockedToTreads(FittedToStairs(natural_s, walker, speeds), walk.feet, motion, speeds),
          LongestCycle(walker, speeds));
  const Tempo tempo = FitTempo(walker, wanted_s, pace.stance_travel_m / speeds.any_mps, froude);
  EaseTo({tempo.cycle_s * Variation(walker), tempo.duty}, walk);
  Follow(pace.bounce, walker.OfGait(&GaitRow::bounce), gently);
}

Float Forwards(const LaneWalker& walker) {
  return Saturate(walker.travel.velocity_mps.value.z * walker.beat_s / (0.1f * walker.leg_m));
}

Vec3 HomeOf(const LaneWalker& walker, const LegMetrics& limb, const Motion& motion) {
  const Vec3 standing_m = walker.Scaled(limb.standing_home_m);
  const Vec3 velocity = motion.At(standing_m);
  const Float moving =
      SmoothStep(walker.VigourOf(Sqrt(HorizontalSquare(velocity))) * (1 / kPace.under_way_vigour));
  Vec3 home = Horizontal(Mix(standing_m, walker.Scaled(limb.moving_home_m), moving));
  // The feet of a pair that sidesteps come this much nearer each other once in every cycle.
  const Float closing_m =
      SmoothMax(velocity.x, -velocity.x, 0.05f * walker.leg_m / walker.beat_s) *
      Min(walker.pace.cycle_s.value, kPace.longest_sidestep_beats * walker.beat_s) * 0.5f;
  const Float spare_m = Abs(home.x) - walker.Scaled(limb.sole.half_width_m + 0.02f * limb.length_m);
  home.x =
      home.x + limb.side * moving *
                   SmoothPositive(closing_m * 0.5f - spare_m, walker.Scaled(0.03f * limb.length_m));
  return HWY_UNLIKELY(Any(walker.shifts_homes)) ? ShiftedHome(walker, limb, home) : home;
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
