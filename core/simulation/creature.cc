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

bool IsImpossibleJump(const Creature& creature, const CreatureInput& input, const Point& to_m,
                      double dt_s) {
  const ScaledBody& body = creature.body;
  const float own_mps = kImpossibleVigour * body.froude_height_m / body.beat_s;
  const float given_mps = input.velocity_mps ? input.velocity_mps->norm() : 0;
  return (to_m - creature.walker.travel.place.position_m).norm() >
         (own_mps + given_mps) * dt_s + kTeleportLegs * body.leg_m;
}

// A game that has kept a ragdoll to itself brings the root to where it lies, as it gives it back.
// The unseen legs must not go running after that.
bool IsPutDownElsewhere(const Creature& creature, const CreatureInput& input, const Root& to,
                        double dt_s) {
  if (!creature.overrides->HasBodyAndLegs(*creature.rig) ||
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
}

// Returns whether the sample was for a buried body's search, which ends with it on the ground.
bool ApplySurfaceSample(const Sample& sample, Creature& creature) {
  std::optional<SurfaceSearch>& search = creature.physics.Edit().surface_search;
  if (!search || sample.probe == 0 || sample.probe != search->probe) return false;
  if (const std::optional<Point> top_m = search->ApplySample(sample, creature.body.leg_m)) {
    const Travel& travel = creature.walker.travel;
    CutTo({*top_m, travel.place.yaw_rad, travel.platform}, creature);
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
  root = at;
  const Root world = platforms.ToWorld(at);
  Reset(walker, body, {world.position_m, WrapAngle(world.yaw_rad)}, at.platform);
  SeedLife(walker.pace, *body.unscaled->gaits, id);
  gaze.head_m = body.head_m;
  cut = true;
}

void Creature::ApplyInput(const CreatureInput& input, double dt_s, const Platforms& platforms) {
  const bool jumps =
      input.root &&
      (cut || held_inputs.mode == BodyMode::kSteered ||
       IsImpossibleJump(*this, input, platforms.ToWorld(*input.root).position_m, dt_s) ||
       (!overrides->idle() &&
        IsPutDownElsewhere(*this, input, platforms.ToWorld(*input.root), dt_s)));
  root = input.root.value_or(root);
  if (jumps || input.teleport) CutTo(platforms.ToWorld(root), *this);

  given_velocity_mps = input.velocity_mps;
  if (const Platform* platform = platforms.Find(root.platform); platform && given_velocity_mps) {
    given_velocity_mps = platform->rotation.normalized() * *given_velocity_mps;
  }
  held_inputs.airborne = input.airborne.value_or(held_inputs.airborne);
  if (input.intent) {
    held_inputs.intent = {AtMost(Horizontal(input.intent->velocity_mps), TopSpeed(body)),
                          input.intent->yaw_rad};
  }
  for (const CommandedStep& step : input.steps) Order(walker, platforms.ToWorld(step));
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
    controller.Edit().ApplyInput(input, *rig, walker.travel.place);
  }
}

void Creature::ApplySample(const Sample& sample, const Platforms& platforms) {
  Sample heard = platforms.ToWorld(sample);
  heard.normal.normalize();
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

Inspection Creature::Inspect() const {
  const Place& place = walker.travel.place;
  const Heading heading(place.yaw_rad);
  Inspection inspection = {.eye_m = Moved(place.position_m, heading.ToWorld(gaze.head_m))};
  inspection.gaze_target_m = Moved(place.position_m, heading.ToWorld(gaze.target_m));
  for (const Foot& foot : walker.feet) {
    const Foothold& hold = foot.planted() ? foot.hold : foot.next;
    const bool handed = ((overrides->lifted_legs >> inspection.feet.size()) & 1) != 0;
    inspection.feet.push_back({hold.point_m, hold.normal, foot.planted() && !handed});
  }
  return inspection;
}

}  // namespace footfall
