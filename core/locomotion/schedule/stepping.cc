#include "core/locomotion/schedule/stepping.h"

#include <cmath>

#include "core/locomotion/feet/foot_state.h"
#include "core/locomotion/queries.h"
#include "core/locomotion/schedule/glide.h"
#include "core/locomotion/schedule/leash.h"
#include "core/locomotion/schedule/reactive/react.h"

namespace footfall {
namespace {

// A body on two legs waits this long for the other foot, even when it is dragged off.
constexpr float kLongestWaitBeats = 0.25f;

bool MustWaitForPartner(const Walker& walker, const ScaledBody& body, int leg,
                        const DueFeet::Lift& lift) {
  const int partner = body.leg(leg).partner;
  if (!lift.paired || !walker.feet[partner].swinging()) return false;
  return !lift.dragged || (body.leg_count() == 2 && TimingOf(walker, body, partner).lands_in_s <
                                                        kLongestWaitBeats * body.beat_s);
}

// A plan that leads this far shows that a step is needed, without aiming again.
constexpr float kClearStepLegs = 0.25f;

bool NeedsAStep(const Walker& walker, const ScaledBody& body, int leg) {
  const Foot& foot = walker.feet[leg];
  const float planned_m = Horizontal(Offset(foot.hold.point_m, foot.next.point_m)).norm() -
                          std::abs(foot.hold.shift_m) - std::abs(foot.next.shift_m);
  return (foot.has_next && planned_m > kClearStepLegs * body.leg_m) ||
         StepUrgency(walker, body, leg) >= 1;
}

}  // namespace

bool TakesItsTurn(Walker& walker, int leg, const DueFeet::Lift& lift, const Substep& substep) {
  Foot& foot = walker.feet[leg];
  if (!foot.planted() || MustWaitForPartner(walker, substep.body, leg, lift)) return false;
  if (lift.dragged || NeedsAStep(walker, substep.body, leg)) return true;
  foot.phase -= 1;
  foot.has_next = false;
  return false;
}

void TakeSteps(Walker& walker, bool airborne, DueFeet& due, const Substep& substep) {
  const StepRules& rules = substep.body.steps();
  ForEachLeg(due.lands, [&](int leg) { Land(walker, leg, due.landed_ago_s[leg], substep); });
  due.plans |= due.lands;
  if (airborne || walker.airborne || rules.reactive || rules.tucks) {
    due.plans = AllLegs(walker);
    LeaveOrMeetGround(walker, airborne, substep);
  }
  if (substep.held_inputs.glide != Glide::kNone) {
    due.changed = AllLegs(walker);
    return GlideFeet(walker, substep);
  }
  due.changed = due.lifts;
  ForEachLeg(due.plans, [&](int leg) { StopGliding(walker.feet[leg], walker.travel, substep); });
  if (rules.reactive) React(walker, substep, /*lifts=*/true);
  if (rules.reactive || rules.tucks) PullLeashes(walker, substep);
  ForEachLeg(due.lifts, [&](int leg) {
    if (!TakesItsTurn(walker, leg, due.lift[leg], substep)) return;
    walker.feet[leg].phase = due.lift[leg].phase;
    Lift(walker, leg, due.lift[leg].ago_s, substep);
  });
}

}  // namespace footfall
