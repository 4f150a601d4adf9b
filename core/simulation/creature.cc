#include "core/simulation/creature.h"

#include <algorithm>
#include <cmath>

#include "core/locomotion/schedule/reactive/command.h"
#include "core/math/easing.h"
#include "core/physics/steering.h"
#include "core/rig/anatomy.h"
#include "core/simulation/blows.h"

namespace footfall {
namespace {

// No creature goes faster than this Froude number's root, and a few legs are left for stairs.
constexpr float kImpossibleVigour = 20;
constexpr float kTeleportLegs = 3;

constexpr float kPutDownLegs = 0.1f;
constexpr float kPutDownRad = Radians(10);

Point PlaceInWorld(const Creature& creature) {
  const Point& place_m = creature.walker.travel.place.position_m;
  return creature.climber ? creature.climber->root().ToWorld(place_m) : place_m;
}

bool IsImpossibleJump(const Creature& creature, const CreatureInput& input, const Point& to_m,
                      double dt_s) {
  const ScaledBody& body = creature.body;
  const float own_mps = kImpossibleVigour * body.froude_height_m / body.beat_s;
  const float given_mps = input.velocity_mps ? input.velocity_mps->norm() : 0;
  return (to_m - PlaceInWorld(creature)).norm() >
         (own_mps + given_mps) * dt_s + kTeleportLegs * body.leg_m;
}

// A game that has kept a ragdoll to itself brings the root to where it lies, as it gives it back.
// The unseen legs must not go running after that.
bool IsPutDownElsewhere(const Creature& creature, const CreatureInput& input, const Root& to,
                        double dt_s) {
  if (creature.climber || !creature.overrides->HasBodyAndLegs(*creature.rig) ||
      std::ranges::all_of(input.handovers, &Handover::to_game)) {
    return false;
  }
  const Travel& travel = creature.walker.travel;
  const Vec3 expected_m = travel.WorldVelocity() * static_cast<float>(dt_s);
  const Place from = travel.root();
  return (Offset(from.position_m, to.position_m) - expected_m).norm() >
             kPutDownLegs * creature.body.leg_m ||
         std::abs(WrapAngle(to.yaw_rad - from.yaw_rad)) > kPutDownRad;
}

void CutTo(const Root& world, Creature& creature) {
  Walker& walker = creature.walker;
  if (creature.physics)
    creature.physics.Edit().Teleport(world.yaw_rad - walker.travel.place.yaw_rad);
  Teleport({world.position_m, world.yaw_rad}, world.platform, walker);
  creature.cut = true;
  creature.leap = {};
  creature.climber = {};
  if (world.tilted() || creature.held_inputs.clings) {
    creature.climber.Edit().Start(world.tilt, walker, creature.body);
  }
}

Root Normalized(Root root) {
  root.tilt = root.tilted() ? root.tilt.normalized() : Quat::Identity();
  return root;
}

void StartLeap(const Leap& leap, const Platforms& platforms, Creature& creature) {
  Point landing_m = platforms.ToWorld(Root{leap.landing_m, 0, leap.platform}).position_m;
  if (creature.climber) landing_m = creature.climber->root().ToUnrolled(landing_m);
  creature.leap.Edit() = {.landing = {.point_m = landing_m, .platform = leap.platform},
                          .times = TimesOf(leap, landing_m, creature.walker, creature.body)};
}

CommandedStep Unrolled(CommandedStep step, const Creature& creature) {
  if (!creature.climber) return step;
  step.position_m = creature.climber->root().ToUnrolled(step.position_m);
  step.rotation = creature.climber->root().turn.conjugate() * step.rotation;
  return step;
}

// Returns whether it was for a posture, a leap or a track.
bool ApplyBodySample(const Sample& sample, Creature& creature) {
  const int asker = Prober::AskerOf(sample.probe);
  if (asker < Prober::kFirstGrip || asker >= Prober::kFloor) return false;
  if (asker == Prober::kTrack && creature.track) {
    creature.prober.silence_s = 0;
    creature.track.Edit().ApplySample(sample, creature.body);
  } else if (asker == Prober::kLeap && creature.leap) {
    creature.leap.Edit().ApplySample(sample, creature.body);
  } else if (asker >= Prober::kFirstResting && creature.resting) {
    creature.resting.Edit().ground.ApplySample(sample, creature.walker, creature.body);
  }
  return true;
}

// Returns whether the sample was for a buried body's search, which ends with it on the ground.
bool ApplySurfaceSample(const Sample& sample, Creature& creature) {
  std::optional<SurfaceSearch>& search = creature.physics.Edit().surface_search;
  if (!search || sample.probe == 0 || sample.probe != search->probe) return false;
  if (const std::optional<Point> top_m = search->ApplySample(sample, creature.body.leg_m)) {
    const Travel& travel = creature.walker.travel;
    const Anchor& anchor = creature.climber->root();
    const Root top = {*top_m, travel.place.yaw_rad, travel.platform};
    CutTo(creature.climber
              ? Root{anchor.ToWorld(*top_m), top.yaw_rad + TwistOf(anchor.turn), top.platform}
              : top,
          creature);
  }
  return true;
}

}  // namespace

Creature::Creature(CreatureId creature_id, const Rig& its_rig, float its_scale)
    : id(creature_id),
      rig(&its_rig),
      scale(its_scale),
      body(its_rig.anatomy->metrics, its_scale),
      gaze_settings(its_rig.spec.gaze, body.leg_m) {
  touches.resize(body.arm_count());
}

void Creature::Appear(const Root& at, const Platforms& platforms) {
  root = Normalized(at);
  const Root world = platforms.ToWorld(root);
  Reset(walker, body, {world.position_m, WrapAngle(world.yaw_rad)}, at.platform);
  SeedLife(walker.pace, *body.unscaled->gaits, id);
  gaze.head_m = body.head_m;
  if (world.tilted()) climber.Edit().Start(world.tilt, walker, body);
  cut = true;
}

void Creature::ApplyInput(const CreatureInput& input, double dt_s, const Platforms& platforms) {
  const bool jumps =
      input.root &&
      (cut || held_inputs.mode == BodyMode::kSteered ||
       IsImpossibleJump(*this, input, platforms.ToWorld(*input.root).position_m, dt_s) ||
       (!overrides->idle() &&
        IsPutDownElsewhere(*this, input, platforms.ToWorld(*input.root), dt_s)));
  if (input.root) root = Normalized(*input.root);
  held_inputs.clings = input.clings.value_or(held_inputs.clings);
  if (jumps || input.teleport) CutTo(platforms.ToWorld(root), *this);
  if (!climber && (root.tilted() || held_inputs.clings)) {
    climber.Edit().Start(Quat::Identity(), walker, body);
  }

  given_velocity_mps = input.velocity_mps;
  if (const Platform* platform = platforms.Find(root.platform); platform && given_velocity_mps) {
    given_velocity_mps = platform->rotation.normalized() * *given_velocity_mps;
  }
  if (climber && given_velocity_mps) {
    given_velocity_mps = climber->root().turn.conjugate() * *given_velocity_mps;
  }
  held_inputs.airborne = input.airborne.value_or(held_inputs.airborne);
  if (input.intent) {
    held_inputs.intent = {AtMost(Horizontal(input.intent->velocity_mps), TopSpeed(body)),
                          input.intent->yaw_rad};
  }
  for (const CommandedStep& step : input.steps) {
    Order(walker, Unrolled(platforms.ToWorld(step), *this));
  }
  held_inputs.posture = input.posture.value_or(held_inputs.posture);
  if (input.posture && IsResting(*input.posture)) resting.Edit();
  if (input.mouth_at && (mouth || input.mouth_at->target_m))
    mouth.Edit().target_m = input.mouth_at->target_m;
  if (input.leap) StartLeap(*input.leap, platforms, *this);
  if (input.impulse || !input.blows.empty()) TakeBlows(input, *this);
  held_inputs.glide = input.glide.value_or(held_inputs.glide);
  held_inputs.hidden = input.hidden.value_or(held_inputs.hidden);
  if (input.style) held_inputs.style = *input.style;
  if (input.look_at) held_inputs.look_at = *input.look_at;
  detail.level = input.detail.value_or(detail.level);
  if (overrides || !input.handovers.empty()) overrides.Edit().ApplyInput(input, *rig);
  if (animator || input.base || !input.actions.empty())
    animator.Edit().ApplyInput(input, *rig, scale);
  if (!input.channels.empty() || !input.controls.empty()) {
    controller.Edit().ApplyInput(input, *rig, Frame());
  }
}

void Creature::ApplySample(const Sample& sample, const Platforms& platforms) {
  Sample heard = platforms.ToWorld(sample);
  heard.normal.normalize();
  if (climber && !climber.Edit().TakeSample(heard, walker, prober)) return;
  if (ApplyBodySample(heard, *this)) return;
  if (held_inputs.mode == BodyMode::kSteered &&
      (ApplySurfaceSample(heard, *this) || physics.Edit().ApplySample(heard, walker, body))) {
    return;
  }
  const int arm = Prober::AskerOf(sample.probe) - Prober::kFirstArm;
  if (arm >= 0 && arm < std::ssize(touches)) return touches[arm].ApplySample(heard);
  const int clip_leg = Prober::AskerOf(sample.probe) - Prober::kFirstClipLeg;
  if (clip_leg >= 0 && clip_leg < kMaxLegs && grounding) {
    return grounding.Edit().ApplySample(clip_leg, heard, body, prober);
  }
  footfall::ApplySample(walker, heard, body, prober);
}

void Creature::Ride(std::span<const PlatformMove> moves) {
  if (climber) {
    climber.Edit().Ride(moves);
    if (!moves.front().removed) return;  // Its walker's space rides as a whole.
  }
  if (held_inputs.mode == BodyMode::kSteered) physics.Edit().Ride(moves, walker.travel);
  footfall::Ride(moves, walker);
  if (grounding) {
    for (ClipFoot& foot : grounding.Edit().feet) {
      footfall::Ride(moves, foot.hold);
      footfall::Ride(moves, foot.ground_cache);
    }
  }
  for (Touch& touch : touches) {
    footfall::Ride(moves, touch.wall);
    footfall::Ride(moves, touch.contact);
  }
  if (leap) footfall::Ride(moves, leap.Edit().landing);
  if (track) track.Edit().Ride(moves);
}

Inspection Creature::Inspect() const {
  const BodyFrame frame = Frame();
  Inspection inspection = {.eye_m = frame.ToWorld(gaze.head_m),
                           .gaze_target_m = frame.ToWorld(gaze.target_m)};
  for (const Foot& foot : walker.feet) {
    const size_t leg = inspection.feet.size();
    const Foothold& hold = foot.planted() ? foot.hold : foot.next;
    const bool handed = ((overrides->lifted_legs >> leg) & 1) != 0;
    Inspection::Foot& shown = inspection.feet.emplace_back();
    shown = {hold.point_m, hold.normal, foot.planted() && !handed};
    if (!climber) continue;
    const ClimbingFoot& climbing = climber->feet()[leg];
    const Anchor& anchor = foot.planted() ? climbing.last() : climbing.next();
    shown.foothold_m = anchor.ToWorld(hold.point_m);
    shown.normal = anchor.turn * hold.normal;
  }
  return inspection;
}

}  // namespace footfall
