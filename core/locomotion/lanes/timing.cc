// When a foot lifts and lands, if the tempo holds.
#include "core/locomotion/lanes/gait.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

Limp LimpOf(const LaneWalker& walker, const LaneFoot& foot) {
  const Float duty = Clamp(walker.pace.duty.value, 0.1f, 0.9f);
  if (HWY_LIKELY(!Any(Max(foot.lameness.value, foot.partner_lameness) > 0))) return {duty, 0};
  const Float own = duty * (1 - Saturate(foot.lameness.value) * 0.5f);
  const Float partners = duty * (1 - Saturate(foot.partner_lameness) * 0.5f);
  const Float early = Select(duty < 0.5f, 0, Max(Min(0.53f, own) - partners, 0));
  return {own + early, early};
}

Float DuePhase(const LaneWalker& walker, const LaneFoot& foot) {
  const Float lands_at = walker.OfGait([&](const GaitRow& row) { return row.footfalls[foot.leg]; });
  return walker.pace.clock - lands_at + LimpOf(walker, foot).early;
}

Float StanceRate(const LaneWalker& walker, const LaneFoot& foot) {
  return 1 + Clamp(4 * WrapCycles(DuePhase(walker, foot) - foot.phase), -0.4f, 0.8f);
}

// A foot hurries to spare a lame partner.
Float ReactiveSwingS(const LaneWalker& walker, const LaneFoot& foot) {
  return walker.pace.swing_s.value * (1 - Saturate(foot.partner_lameness) * 0.5f) /
         walker.pace.hurry.value;
}

StepTiming TimingOf(const LaneWalker& walker, const LaneFoot& foot) {
  const BasicSwing<Float>& swing = foot.swing;
  const Float cycle_s = walker.pace.cycle_s.value / walker.pace.hurry.value;
  Float duty = walker.pace.duty.value;
  Float lifts_in_s = foot.lifts_in_s;
  Float swing_s;
  if (walker.body.steps.reactive) {
    swing_s = ReactiveSwingS(walker, foot);
  } else {
    duty = LimpOf(walker, foot).duty;
    // Hurry may cut a stance as short as it likes, but a foot takes time to move.
    const Float quickest_s = Min(walker.gaits.stride.quickest_swing_beats * walker.beat_s,
                                 Min(1 - walker.pace.duty.value, 0.4f) * walker.pace.cycle_s.value);
    swing_s = Max(Select(foot.swinging, swing.cycles, 1 - duty) * cycle_s, quickest_s);
    if (Any(!foot.swinging)) {
      lifts_in_s = Max(duty - foot.phase, 0) * cycle_s / StanceRate(walker, foot);
    }
  }
  const Float fixed_s = Select(swing.commanded_s > 0, swing.commanded_s, swing.own_duration_s);
  swing_s = Select(foot.swinging & (fixed_s > 0), fixed_s, swing_s);
  return {Select(foot.swinging, 0, lifts_in_s),
          Select(foot.swinging, (1 - swing.progress) * swing_s, lifts_in_s + swing_s), swing_s,
          duty * cycle_s};
}

// Three rounds of answers should be in before the foot lifts: the sole, the sweep and the way.
Mask LiftsSoon(Mask stepping, Float lifts_in_s, Float probe_delay_s, Float dt_s) {
  return stepping & (lifts_in_s < 3 * (probe_delay_s + dt_s));
}

Float AdvanceSwing(const LaneWalker& walker, LaneFoot& foot, Float seconds) {
  if (!Any(foot.swinging)) return -1;
  const StepTiming timing = TimingOf(walker, foot);
  const Float landed_ago_s = Select(foot.swinging, seconds - timing.lands_in_s, -1);
  const Mask flies = foot.swinging & (landed_ago_s < 0);
  BasicSwing<Float>& swing = foot.swing;
  swing.progress = Select(flies, swing.progress + seconds / timing.swing_s, swing.progress);
  foot.phase =
      Select(flies, 1 - swing.cycles * (1 - swing.progress), Select(foot.swinging, 0, foot.phase));
  foot.each.ForEach(
      flies,
      [](Foot& one, float progress, float overdue_s) {
        one.swing.progress = progress;
        one.blend.left_s = footfall::Min(one.blend.left_s, -overdue_s);
      },
      swing.progress, landed_ago_s);
  return landed_ago_s;
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
