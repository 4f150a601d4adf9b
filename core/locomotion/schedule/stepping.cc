#include "core/locomotion/schedule/stepping.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/compiler.h"
#include "core/locomotion/feet/foot_state.h"
#include "core/locomotion/plan/aim.h"
#include "core/locomotion/schedule/cycles.h"
#include "core/locomotion/schedule/gait.h"
#include "core/locomotion/schedule/glide.h"
#include "core/locomotion/schedule/leash.h"
#include "core/locomotion/schedule/reactive/react.h"
#include "core/locomotion/schedule/reactive/tempo.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

// A foot this far from where it would step to is left alone; half as far again starts the clock.
constexpr float kContentLegs = 0.06f;
constexpr float kContentRad = Radians(9);
constexpr float kRestless = 1.5f;

constexpr float kQuickestSwingBeats = 1;
constexpr float kNearlyDueBeats = 0.15f;
constexpr float kMaxCatchUpCycles = 0.12f;
constexpr float kMaxHurry = 2.5f;

// A lame leg spares itself. Its partner comes down early and stays down late to make up for it.
struct Limp {
  float duty;
  float early;
};

FOOTFALL_COLD FOOTFALL_NOINLINE Limp LimpOfLamePair(const Walker& walker, int leg, int partner,
                                                    float duty) {
  const auto spared = [&](int i) {
    return duty * (1 - Saturate(walker.feet[i].lameness.value) / 2);
  };
  if (partner == kNoLeg || duty < 0.5f || spared(partner) >= spared(leg)) return {spared(leg), 0};
  const float early = Max(Min(0.53f, spared(leg)) - spared(partner), 0.0f);
  return {spared(leg) + early, early};
}

Limp LimpOf(const Walker& walker, const BodyMetrics& body, int leg) {
  const float duty = Clamped(walker.pace.duty.value, 0.1f, 0.9f);
  const int partner = body.legs[leg].partner;
  const auto sound = [&](int i) { return i == kNoLeg || walker.feet[i].lameness.value == 0; };
  return sound(leg) && sound(partner) ? Limp{duty, 0} : LimpOfLamePair(walker, leg, partner, duty);
}

// Where a leg's phase should be, by the clock.
float DuePhase(const Walker& walker, const BodyMetrics& body, int leg) {
  return walker.pace.clock - LandingPhase(walker.pace.gait, body, body.legs[leg]) +
         LimpOf(walker, body, leg).early;
}

// A planted leg's phase runs fast or slow to catch up with the clock.
float StanceRate(const Walker& walker, const BodyMetrics& body, int leg) {
  const float behind = WrapCycles(DuePhase(walker, body, leg) - walker.feet[leg].phase);
  return 1 + Clamped(4 * behind, -0.4f, 0.8f);
}

// How much a planted foot wants to move. Below 1 it is content.
float StepUrgency(const Walker& walker, const BodyMetrics& body, int leg) {
  const Foothold& hold = walker.feet[leg].hold;
  StepTiming now = TimingOf(walker, body, leg);
  now.lands_in_s = now.swing_s;
  const Place aim = AimOf(walker, body, leg, now);
  const Vec3 step =
      Offset(hold.point_m, aim.position_m) + Heading(hold.yaw_rad).forward() * hold.shift_m;
  return Max(Horizontal(step).norm() / (kContentLegs * body.leg_m),
             std::abs(WrapAngle(aim.yaw_rad - hold.yaw_rad)) / kContentRad);
}

// The most restless foot goes first, and the others take their places in the gait from it.
void StartOrStopClock(Walker& walker, const BodyMetrics& body) {
  Pace& pace = walker.pace;
  if (pace.stepping && std::ranges::any_of(walker.feet, &Foot::swinging)) return;
  int first = kNoLeg;
  float most = pace.stepping ? 1 : kRestless;
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    const float unrest = walker.feet[leg].planted() ? StepUrgency(walker, body, leg) : 0;
    if (unrest > most * 1.001f) most = unrest, first = leg;
    if (pace.stepping && first != kNoLeg) return;
  }
  pace.stepping = first != kNoLeg;
  if (!pace.stepping) return;

  pace.clock += LimpOf(walker, body, first).duty - DuePhase(walker, body, first);
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    const float duty = LimpOf(walker, body, leg).duty;
    walker.feet[leg].phase = duty - 0.49f + WrapCycles(DuePhase(walker, body, leg) - duty + 0.49f);
  }
}

FOOTFALL_FLATTEN void Hurry(Walker& walker, const Substep& substep) {
  float hurry = 1;
  for (int leg = 0; walker.pace.stepping && leg < std::ssize(walker.feet); ++leg) {
    if (!walker.feet[leg].planted()) continue;
    const float wait_s = TimingOf(walker, substep.body, leg).lifts_in_s * walker.pace.hurry.value;
    hurry =
        Max(hurry, wait_s / Max(CanWait(walker, substep.body, leg), 0.3f * substep.body.beat_s));
  }
  walker.pace.hurry.Follow(Min(hurry, kMaxHurry), substep.Ease(0.2f));
  walker.pace.hurry.value = Max(walker.pace.hurry.value, 1.0f);
}

bool WalksInPairs(const Walker& walker, const BodyMetrics& body, int leg) {
  return body.legs[leg].partner != kNoLeg && walker.pace.duty.value > 0.5f &&
         walker.pace.bounce.value < 0.3f && ShapeOf(walker.pace.gait, body, 0).bounce == 0;
}

// A walker has a foot of each pair on the ground, unless it is dragged off them.
bool MustWaitForPartner(const Walker& walker, const BodyMetrics& body, int leg, bool snapped) {
  const int partner = body.legs[leg].partner;
  if (!WalksInPairs(walker, body, leg) || !walker.feet[partner].swinging()) return false;
  return !snapped ||
         (body.ranks == 1 && TimingOf(walker, body, partner).lands_in_s < 0.25f * body.beat_s);
}

// Moves a foot on by `seconds` or until it lifts, and returns the time left over.
float AdvanceStance(Walker& walker, int leg, float seconds, float partner_stood_s,
                    const Substep& substep) {
  const BodyMetrics& body = substep.body;
  Foot& foot = walker.feet[leg];
  const float duty = LimpOf(walker, body, leg).duty;
  const float rate = walker.pace.cycles_per_s() * StanceRate(walker, body, leg);
  const float on_time_s = seconds - (duty - foot.phase) / rate;
  const bool fast = walker.pace.vigour.value > 0.7f;
  const bool nearly_due = fast && on_time_s > -kNearlyDueBeats * body.beat_s;
  const bool snapped = !nearly_due && IsDraggedOff(walker, body, leg);
  const float due_s = snapped ? Max(on_time_s, seconds / 2) : on_time_s;
  // A foot that has just landed stands for some of the substep.
  const float left_s = std::min({due_s, snapped ? 0.9f * seconds : seconds, partner_stood_s});
  foot.phase = Min(foot.phase + rate * seconds, duty);
  if (left_s <= 0 || MustWaitForPartner(walker, body, leg, snapped)) return 0;
  if (!snapped && StepUrgency(walker, body, leg) < 1) {
    foot.phase -= 1;
    foot.has_next = false;
    return 0;
  }
  // A foot that lifts early stays up a little longer, or it would be early for ever.
  const float early = snapped && fast ? WrapCycles(duty - DuePhase(walker, body, leg)) : 0;
  foot.phase = duty - Clamped(early, 0.0f, Min(kMaxCatchUpCycles, duty));
  Lift(walker, leg, left_s, substep);
  return left_s;
}

void RunGait(Walker& walker, const Substep& substep) {
  StartOrStopClock(walker, substep.body);
  Hurry(walker, substep);

  // Landings go first, so that a partner that waits for one need not wait another tick.
  std::array<float, kMaxLegs> left_s;
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    left_s[leg] = walker.feet[leg].swinging() ? AdvanceSwing(walker, leg, substep.dt_s, substep)
                                              : substep.dt_s;
  }
  if (!walker.pace.stepping) return;
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    if (left_s[leg] == 0 || !walker.feet[leg].planted()) continue;
    const int partner =
        WalksInPairs(walker, substep.body, leg) ? substep.body.legs[leg].partner : leg;
    const float partner_stood_s = walker.feet[partner].planted() ? left_s[partner] : substep.dt_s;
    const float airborne_s = AdvanceStance(walker, leg, left_s[leg], partner_stood_s, substep);
    if (airborne_s > 0) AdvanceSwing(walker, leg, airborne_s, substep);
  }
  walker.pace.clock = WrapCycles(walker.pace.clock + walker.pace.cycles_per_s() * substep.dt_s);
}

}  // namespace

StepTiming TimingOf(const Walker& walker, const BodyMetrics& body, int leg) {
  if (body.steps.reactive) return ReactiveTiming(walker, body, leg);
  const Foot& foot = walker.feet[leg];
  const float cycle_s = walker.pace.cycle_s.value / walker.pace.hurry.value;
  const float duty = LimpOf(walker, body, leg).duty;
  // Hurry may cut a stance as short as it likes, but a foot takes time to move.
  const auto unhurried = [&](float cycles) {
    return Max(cycles * cycle_s,
               Min(kQuickestSwingBeats * (body.ranks > 1 ? 1 : 0.75f) * body.beat_s,
                   0.4f * walker.pace.cycle_s.value));
  };
  if (foot.swinging()) {
    const Swing& swing = foot.swing;
    const float swing_s = swing.own_duration_s > 0 ? swing.own_duration_s : unhurried(swing.cycles);
    return {0, (1 - swing.progress) * swing_s, swing_s, duty * cycle_s};
  }
  const float lifts_in_s = Max(duty - foot.phase, 0.0f) * cycle_s / StanceRate(walker, body, leg);
  return {lifts_in_s, lifts_in_s + unhurried(1 - duty), unhurried(1 - duty), duty * cycle_s};
}

void TakeSteps(Walker& walker, const Substep& substep) {
  const std::vector<float>& lameness = substep.held_inputs.style.lameness;
  for (size_t leg = 0; leg < walker.feet.size(); ++leg) {
    Spring<float>& felt = walker.feet[leg].lameness;
    const float ordered = leg < lameness.size() ? lameness[leg] : 0;
    if (felt.value != ordered || felt.velocity != 0) felt.Follow(ordered, substep.Ease(0.5f));
  }
  if (substep.held_inputs.glide != Glide::kNone) return GlideFeet(walker, substep);
  StopGliding(walker, substep);
  if (substep.body.steps.reactive) {
    React(walker, substep);
    PullLeashes(walker, substep);
  } else {
    if (substep.body.steps.tucks) PullLeashes(walker, substep);
    RunGait(walker, substep);
  }
}

}  // namespace footfall
