// In a phased gait one clock runs the legs, and each leg's own phase is drawn towards its place in
// it while the foot is down, so a change of gait never adds or cuts a step. Reactive stepping and
// gliding take the clock's place, in step 2.
#include "core/locomotion/lanes/gait.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

struct ClockTuning {
  float restless = 1.5f;  // The urgency that starts the clock. Nearer to 1, a creature fidgets.
  float favour = 0.05f;   // Of one side's urgency, in the choice of a first step.
  float fast_vigour = 0.7f;
  float nearly_due_beats = 0.15f;  // A fast foot this near its time is not dragged off.
  float max_catch_up_cycles = 0.12f;
  float max_hurry = 2.5f;
};
constexpr ClockTuning kClock;

void FeelLameness(LaneWalk& walk) {
  const auto [listed] = walk.substep.jobs.Collect([](const WalkJob& job) {
    return std::array{static_cast<float>(!job.substep.held_inputs.style.lameness.empty())};
  });
  for (LaneFoot& foot : walk.feet) {
    if (!Any(listed + Abs(foot.lameness.value) + Abs(foot.lameness.velocity) > 0)) continue;
    const auto [ordered] = walk.substep.jobs.Collect([&](const WalkJob& job) {
      const std::vector<float>& lameness = job.substep.held_inputs.style.lameness;
      return std::array{foot.leg < std::ssize(lameness) ? lameness[foot.leg] : 0};
    });
    Follow(foot.lameness, ordered, walk.substep.Ease(0.5f));
    if (foot.limb.partner != kNoLeg)
      walk.feet[foot.limb.partner].partner_lameness = foot.lameness.value;
  }
}

// A turn or a sidestep starts on its own side. Creatures that set off straight do so on either.
Float LeftFootFirst(const LaneWalker& walker) {
  const Float leftwards = walker.VigourOf(walker.motion().At({0, 0, walker.leg_m}).x);
  const Float habit = Clamp(100 * walker.pace.life_clock, -1, 1) * Min(walker.gaits.variety, 1);
  return kClock.favour * Clamp(habit + 300 * leftwards, -1, 1);
}

// The most restless foot goes first, and the others take their places in the gait from it.
void StartOrStopClock(Mask phased, LaneWalk& walk) {
  LaneWalker& walker = walk.walker;
  Mask mid_step = InAllLanes(false);
  for (const LaneFoot& foot : walk.feet) mid_step = mid_step | foot.swinging;
  const Mask unsure = phased & !(walker.stepping & mid_step);

  const Float favour = Any(!walker.stepping) ? LeftFootFirst(walker) : 0;
  Mask restless = InAllLanes(false);
  Float most = Select(walker.stepping, 1, kClock.restless);
  Float until_first = 0;
  for (const LaneFoot& foot : walk.feet) {
    if (!Any(unsure & !(walker.stepping & restless))) break;
    const Float urgency = StepUrgency(walker, foot, OtherFeet(walk.feet)) *
                          (1 + Select(walker.stepping, 0, favour * foot.limb.side));
    const Mask first = foot.planted & (urgency > most * 1.001f);
    restless = restless | first;
    most = Select(first, urgency, most);
    until_first = Select(first, LimpOf(walker, foot).duty - DuePhase(walker, foot), until_first);
  }
  const Mask changes = unsure & (restless ^ walker.stepping);
  if (!Any(changes)) return;
  walker.stepping = walker.stepping ^ changes;
  walker.each.ForEach(
      changes, [](Walker& one, float steps) { one.pace.stepping = steps > 0; },
      Select(restless, 1, 0));

  const Mask starts = changes & restless;
  walker.pace.clock = walker.pace.clock + Select(starts, until_first, 0);
  for (LaneFoot& foot : walk.feet) {
    const Float earliest = LimpOf(walker, foot).duty - 0.49f;
    foot.phase =
        Select(starts, earliest + WrapCycles(DuePhase(walker, foot) - earliest), foot.phase);
  }
}

// The clock runs faster while a foot would be left behind before its time.
void Hurry(Mask phased, LaneWalk& walk) {
  const LaneWalker& walker = walk.walker;
  Spring<Float> hurry = walker.pace.hurry;
  Float wanted = 1;
  for (const LaneFoot& foot : walk.feet) {
    const Float needed = TimingOf(walker, foot).lifts_in_s * hurry.value /
                         Max(CanWait(walker, foot), 0.3f * walker.beat_s);
    wanted = Select(walker.stepping & foot.planted, Max(wanted, needed), wanted);
  }
  Follow(hurry, Min(wanted, kClock.max_hurry), walk.substep.Ease(0.2f));
  hurry.value = Max(hurry.value, 1);
  walk.walker.pace.hurry = Select(phased, hurry, walker.pace.hurry);
}

// Gives the part of the substep for which the foot has stood.
Float LandIfDue(const LaneWalk& walk, LaneFoot& foot) {
  const Float ago_s = AdvanceSwing(walk.walker, foot, walk.substep.dt_s);
  const Mask lands = ago_s >= 0;
  walk.substep.jobs.ForEach(
      lands,
      [&](WalkJob& job, float ago) {
        job.due.lands |= 1u << foot.leg;
        job.due.landed_ago_s[foot.leg] = ago;
      },
      ago_s);
  foot.swinging = foot.swinging & !lands;
  foot.has_next = foot.has_next & !lands;
  foot.planted = foot.planted | (lands & !foot.next.missing);
  foot.hold.point_m = Select(lands, foot.next.point_m, foot.hold.point_m);
  return Select(lands, ago_s, walk.substep.dt_s);
}

// Moves a stance on, and marks a foot whose time has come, or that is dragged off before it.
void AdvanceStance(Mask running, const Float* stood_s, const LaneWalk& walk, LaneFoot& foot) {
  const LaneWalker& walker = walk.walker;
  const Float seconds = stood_s[foot.leg];
  const Mask stands = running & foot.planted & (seconds > 0);
  const Float duty = LimpOf(walker, foot).duty;
  const Float rate = walker.cycles_per_s() * StanceRate(walker, foot);
  const Float overdue_s = seconds - (duty - foot.phase) / rate;
  const Mask fast = walker.pace.vigour.value > kClock.fast_vigour;
  const Mask nearly_due = fast & (overdue_s > -kClock.nearly_due_beats * walker.beat_s);
  const Mask strained = IsDraggedOff(walker, foot);
  const Mask dragged = strained & !nearly_due & (seconds >= walk.substep.dt_s);
  foot.phase = Select(stands, Min(foot.phase + rate * seconds, duty), foot.phase);

  Float ago_s =
      Select(dragged, Clamp(overdue_s, 0.5f * seconds, 0.9f * seconds), Min(overdue_s, seconds));
  if (!Any(stands & (ago_s > 0))) return;
  // A walker has a foot of each pair on the ground.
  Mask paired = InAllLanes(false);
  if (foot.limb.partner != kNoLeg) {
    paired = (walker.pace.duty.value > 0.5f) & (walker.pace.bounce.value < 0.3f) &
             (walker.OfGait(&GaitRow::bounce) <= 0);
    ago_s = Select(paired, Min(ago_s, stood_s[foot.limb.partner]), ago_s);
  }
  // A foot that lifts early stays up a little longer, or it would be early for ever.
  const Float early = Select(dragged & fast, WrapCycles(duty - DuePhase(walker, foot)), 0);
  walk.substep.jobs.ForEach(
      stands & (ago_s > 0),
      [&](WalkJob& job, float ago, float phase, float is_dragged, float is_paired) {
        job.due.lifts |= 1u << foot.leg;
        job.due.lift[foot.leg] = {ago, phase, is_dragged > 0, is_paired > 0};
      },
      ago_s, duty - Clamp(early, 0, Min(kClock.max_catch_up_cycles, duty)), Select(strained, 1, 0),
      Select(paired, 1, 0));
}

}  // namespace

void AdvanceGait(LaneWalk& walk) {
  if (walk.feet.empty()) return;
  LaneWalker& walker = walk.walker;
  const auto [unclocked, plans] = walk.substep.jobs.Collect([](const WalkJob& job) {
    return std::array{
        static_cast<float>(job.substep.held_inputs.glide != Glide::kNone || !job.clocked),
        static_cast<float>(job.plans)};
  });
  const Mask phased = InAllLanes(!walker.body.steps.reactive) & (unclocked <= 0);
  UpdatePace(walk);
  FeelLameness(walk);
  for (LaneFoot& foot : walk.feet) {
    foot.home_m = HomeOf(walker, foot.limb, walker.motion());
    foot.lifts_in_s = Max(foot.lifts_in_s - walk.substep.dt_s, 0);
  }
  if (Any(phased)) {
    StartOrStopClock(phased, walk);
    Hurry(phased, walk);
  }
  // Landings go first, so that a partner that waits for one need not wait another tick.
  std::array<Float, kMaxLegs> stood_s;
  for (LaneFoot& foot : walk.feet) stood_s[foot.leg] = LandIfDue(walk, foot);
  if (const Mask running = phased & walker.stepping; Any(running)) {
    for (LaneFoot& foot : walk.feet) AdvanceStance(running, stood_s.data(), walk, foot);
    const Float clock = WrapCycles(walker.pace.clock + walker.cycles_per_s() * walk.substep.dt_s);
    walker.pace.clock = Select(running, clock, walker.pace.clock);
  }
  if (Any(plans > 0)) MarkStalePlans(walk);
  walker.each.Scatter<BasicPace>(walker.pace, &Walker::pace);
  for (const LaneFoot& foot : walk.feet) foot.Store();
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
