#include "core/simulation/moves/moves.h"

#include <algorithm>

#include "core/locomotion/schedule/stepping.h"
#include "core/long_body/ripple.h"
#include "core/physics/steering.h"
#include "core/rig/anatomy.h"

namespace footfall {
namespace {

bool IsSteeredHere(const Creature& creature) {
  return creature.held_inputs.mode == BodyMode::kSteered && !creature.given_plans;
}

bool IsInTheAir(const Creature& creature) {
  if (IsSteeredHere(creature)) return creature.physics->hover.falling;
  return creature.held_inputs.airborne || IsLeapingByItself(creature);
}

bool HoldsOn(const Creature& creature) {
  const HeldInputs& held = creature.held_inputs;
  return IsSteeredHere(creature) && held.clings && held.posture != Posture::kCollapse &&
         !creature.physics->hover.falling;
}

// A steered body that does not hold on falls by the world's gravity.
void LetGoUnlessHolding(Creature& creature) {
  if (!IsSteeredHere(creature) || HoldsOn(creature) || creature.climber->upright()) return;
  PhysicalBody& physics = creature.physics.Edit();
  const Vec3 velocity_mps = physics.velocity_mps + Vec3(0, physics.hover.climb_mps, 0);
  const std::optional<Vec3> falls_mps =
      creature.climber.Edit().LetGo(velocity_mps, creature.walker, creature.body);
  if (falls_mps) physics.Drop(*falls_mps);
  for (Foot& foot : creature.walker.feet) foot.ground_cache.Clear();
}

// As it drops from a ceiling, its feet first find the top of the roof.
void ForgetGroundOverhead(Walker& walker, const ScaledBody& body) {
  const auto is_overhead = [&](const GroundSample& sample) {
    return Offset(walker.travel.place.position_m, sample.point_m).y() > body.leg_m / 2;
  };
  for (Foot& foot : walker.feet) {
    if (std::ranges::none_of(foot.ground_cache.ground_samples(), is_overhead)) continue;
    foot.ground_cache.Clear();
    foot.next.footing = Footing::kGuessed;
  }
}

void AdvanceLeap(Creature& creature, const Substep& substep) {
  Leaping& leap = creature.leap.Edit();
  const bool flew = leap.phase == Leaping::Phase::kFlying;
  std::optional<bool> falling;
  if (IsSteeredHere(creature)) falling = creature.physics->hover.falling;
  const bool goes_on = leap.Advance(falling, creature.walker, substep);
  if (flew && falling == false) {
    Vec3& velocity_mps = creature.physics.Edit().velocity_mps;
    velocity_mps = SpeedAfterLeap(velocity_mps, creature.held_inputs.intent);
  }
  if (!goes_on) creature.leap = {};
}

// Until then its feet need no footholds, and planning those is most of what a flight costs.
bool IsFarFromLanding(const Creature& creature, const Substep& substep) {
  constexpr float kPlansFromBeats = 0.4f;
  return creature.leap && creature.walker.airborne && creature.leap->landing.known &&
         creature.leap->times.lands_s - creature.leap->time_s >
             kPlansFromBeats * substep.body.beat_s + 2 * substep.prober.delay_s;
}

// A steered body that is sent somewhere gets up first.
void AdvanceResting(Creature& creature, const Substep& substep) {
  const bool sent = IsSteeredHere(creature) &&
                    creature.held_inputs.intent.velocity_mps.norm() > SpeedAt(creature.body, 1e-4f);
  const bool busy = sent || creature.leap || IsInTheAir(creature);
  if (!creature.resting.Edit().Advance(busy, creature.walker, substep)) creature.resting = {};
}

}  // namespace

void AdvanceMoves(Creature& creature, WalkJob& job) {
  const Substep& substep = job.substep;
  if (creature.climber) LetGoUnlessHolding(creature);
  if (creature.climber && IsSteeredHere(creature) && creature.physics->hover.aimed) {
    ForgetGroundOverhead(creature.walker, creature.body);
  }
  if (creature.leap) AdvanceLeap(creature, substep);
  if (creature.resting) AdvanceResting(creature, substep);
  if (creature.mouth &&
      !creature.mouth.Edit().Advance(creature.Frame(), creature.walker, substep)) {
    creature.mouth = {};
  }
  const Backbone& backbone = creature.rig->anatomy->backbone;
  if (backbone.empty()) return;
  creature.track.Edit().Follow(backbone, creature.walker, IsInTheAir(creature), substep);
  job.clocked = false;
}

void PlanStepsOfMoves(Creature& creature, WalkJob& job, bool airborne) {
  if (creature.track && !creature.walker.feet.empty()) {
    const Backbone& backbone = creature.rig->anatomy->backbone;
    PlanRipple(backbone, creature.track->Line(creature.walker.travel), job, airborne);
  } else if (airborne && IsFarFromLanding(creature, job.substep)) {
    TakeSteps(job.walker, airborne, job.due, job.substep);
  } else {
    PlanSteps(job, airborne);
  }
  if (creature.climber) creature.climber.Edit().Follow(HoldsOn(creature), job);
}

bool IsLeapingByItself(const Creature& creature) {
  return creature.leap && !creature.given_plans && creature.leap->phase == Leaping::Phase::kFlying;
}

void StopClimbingIfSettled(Creature& creature) {
  const bool placed_upright = IsSteeredHere(creature) || !creature.root.tilted();
  if (creature.held_inputs.clings || !placed_upright) return;
  const std::optional<PlatformMove> way = creature.climber->WayBack(creature.walker, creature.body);
  if (!way) return;
  creature.climber = {};
  creature.Ride({&*way, 1});
  Travel& travel = creature.walker.travel;
  travel.heading = Heading(travel.place.yaw_rad);
  travel.smoother.Turn(Heading(way->yaw_rad));
  for (Foot& foot : creature.walker.feet) foot.blend = {};
}

}  // namespace footfall
