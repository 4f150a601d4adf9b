#include "core/world/creature.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/locomotion/reactive/command.h"
#include "core/math/easing.h"
#include "core/math/plain.h"
#include "core/physics/steering.h"
#include "core/rig/anatomy.h"

namespace footfall {
namespace {

// A longer tick is cut into moments. Each limit is a little over a common tick's length.
constexpr float kLongestMomentS = 1 / 19.0f;
constexpr float kLongestMomentOfTheTinyS = 1 / 59.0f;

// No creature goes faster than this Froude number's root, and a few legs are left for stairs.
constexpr float kImpossibleVigour = 20;
constexpr float kTeleportLegs = 3;

constexpr float kPutDownLegs = 0.1f;
constexpr float kPutDownRad = Radians(10);

constexpr float kFarthestTargetLegs = 1000;

bool IsImpossibleJump(const Creature& creature, const CreatureInput& input, const Point& to_m,
                      double dt_s) {
  const Physique& body = creature.body;
  const float own_mps = kImpossibleVigour * body.froude_height_m / body.beat_s;
  const float given_mps = input.velocity_mps ? input.velocity_mps->norm() : 0;
  return (to_m - creature.walker.travel.place.position_m).norm() >
         (own_mps + given_mps) * dt_s + kTeleportLegs * body.leg_m;
}

// A game that has kept a ragdoll to itself brings the root to where it lies, as it gives it back.
// The unseen legs must not go running after that.
bool IsPutDownElsewhere(const Creature& creature, const CreatureInput& input, const Root& to,
                        double dt_s) {
  if (!creature.custody.HasBodyAndLegs(*creature.rig) ||
      std::ranges::all_of(input.handovers, &Handover::to_game)) {
    return false;
  }
  const Travel& travel = creature.walker.travel;
  const Vec3 expected_m = travel.WorldVelocity() * static_cast<float>(dt_s);
  return (Offset(travel.place.position_m, to.position_m) - expected_m).norm() >
             kPutDownLegs * creature.body.leg_m ||
         std::abs(WrapAngle(to.yaw_rad - travel.place.yaw_rad)) > kPutDownRad;
}

Vec3 AtMost(const Vec3& vector, float length) {
  return vector.squaredNorm() > Square(length) ? Vec3(vector.normalized() * length) : vector;
}

// One share of the way that is left to the caller's root.
Place Towards(const Place& from, const Root& to, int moments_left) {
  if (moments_left == 1) return {to.position_m, to.yaw_rad};
  return {from.position_m + (to.position_m - from.position_m) / moments_left,
          from.yaw_rad + WrapAngle(to.yaw_rad - from.yaw_rad) / static_cast<float>(moments_left)};
}

// An insertion sort: it keeps ties in order and allocates nothing.
void SortByTime(std::span<Event> events) {
  for (auto next = events.begin(); next != events.end(); ++next) {
    std::rotate(std::ranges::upper_bound(events.begin(), next, next->time_s, {}, &Event::time_s),
                next, next + 1);
  }
}

}  // namespace

Creature::Creature(CreatureId creature_id, const Rig& its_rig, float its_scale)
    : id(creature_id),
      rig(&its_rig),
      scale(its_scale),
      body(its_rig.anatomy->physique.Scaled(its_scale)),
      gaze_settings(its_rig.spec.gaze, body.leg_m) {
  orders.style.lameness.reserve(body.legs.size());
  touches.resize(body.arms.size());
}

void Creature::Appear(const Root& at, const Platforms& platforms) {
  root = at;
  const Root world = platforms.ToWorld(at);
  Reset(walker, body, {world.position_m, WrapAngle(world.yaw_rad)}, at.platform);
  gaze.head_m = body.head_m;
  trunk = PoseTrunk(walker, body);
  cut = true;
}

void Creature::Obey(const CreatureInput& input, double dt_s, const Platforms& platforms) {
  const bool jumps =
      input.root &&
      (cut || orders.mode == BodyMode::kSteered ||
       IsImpossibleJump(*this, input, platforms.ToWorld(*input.root).position_m, dt_s) ||
       (!custody.idle() && IsPutDownElsewhere(*this, input, platforms.ToWorld(*input.root), dt_s)));
  root = input.root.value_or(root);
  if (jumps || input.teleport) {
    const Root world = platforms.ToWorld(root);
    physics.Teleport(world.yaw_rad - walker.travel.place.yaw_rad);
    Teleport({world.position_m, world.yaw_rad}, root.platform, walker);
    cut = true;
  }

  given_velocity_mps = input.velocity_mps;
  if (const Platform* platform = platforms.Find(root.platform); platform && given_velocity_mps) {
    given_velocity_mps = platform->rotation.normalized() * *given_velocity_mps;
  }
  orders.airborne = input.airborne.value_or(orders.airborne);
  if (input.intent) {
    orders.intent = {AtMost(Level(input.intent->velocity_mps), TopSpeed(body)),
                     input.intent->yaw_rad};
  }
  for (const CommandedStep& step : input.steps) Order(walker, platforms.ToWorld(step));
  if (input.impulse) physics.Shove(*input.impulse, body.hull);
  orders.glide = input.glide.value_or(orders.glide);
  orders.hidden = input.hidden.value_or(orders.hidden);
  if (input.style) orders.style = *input.style;
  if (input.look_at) orders.look_at = *input.look_at;
  detail.level = input.detail.value_or(detail.level);
  custody.Obey(input, *rig);
  animator.Obey(input, *rig, scale);
  controller.Obey(input, *rig, walker.travel.place);
}

void Creature::Hear(const Sample& sample, const Platforms& platforms) {
  Sample heard = platforms.ToWorld(sample);
  heard.normal.normalize();
  if (orders.mode == BodyMode::kSteered && physics.Hear(heard, walker, body)) return;
  const int arm = Prober::AskerOf(sample.probe) - Prober::kFirstArm;
  if (arm >= 0 && arm < std::ssize(touches)) return touches[arm].Hear(heard);
  const int clip_leg = Prober::AskerOf(sample.probe) - Prober::kFirstClipLeg;
  if (clip_leg >= 0 && clip_leg < kMaxLegs) return grounding.Hear(clip_leg, heard, body, prober);
  footfall::Hear(walker, heard, body, prober);
}

void Creature::Decide(const Occasion& tick) {
  const float longest_s = std::clamp(0.5f * body.beat_s, kLongestMomentOfTheTinyS, kLongestMomentS);
  const auto moments = static_cast<int>(std::ceil(tick.dt_s / longest_s));
  const double dt_s = tick.dt_s / moments;
  const bool steered = orders.mode == BodyMode::kSteered;
  const Root destination = tick.platforms.ToWorld(root);
  const size_t first_event = tick.events.size();
  const size_t first_probe = tick.probes.size();
  FollowDetail(static_cast<float>(tick.dt_s));
  if (!custody.idle()) custody.Advance(*rig, static_cast<float>(tick.dt_s));
  Travel& travel = walker.travel;
  animator.root_motions.clear();
  const Place start = travel.place;

  for (int left = moments; left > 0; --left) {
    const Moment moment = {.creature = id,
                           .body = body,
                           .orders = orders,
                           .dt_s = static_cast<float>(dt_s),
                           .end_s = tick.end_s - (left - 1) * dt_s,
                           .cut = cut && left == moments,
                           .prober = prober,
                           .events = tick.events,
                           .probes = tick.probes};
    const size_t moment_event = tick.events.size();
    const Place before = travel.place;
    if (steered) {
      physics.Drive(walker, left, moment);
    } else {
      travel.platform = root.platform;
      travel.MoveTo(Towards(travel.place, destination, left), given_velocity_mps, moment);
    }
    Walk(walker, steered ? physics.hover.falling : orders.airborne, detail.motion.on(), moment);
    if (!animator.idle()) {
      animator.Advance(*rig, scale, travel, gaze.attention.focus.reason != GazeReason::kIdle,
                       moment);
      grounding.Follow(animator, *rig, scale, walker, before, moment);
    }
    if (detail.finery.on()) drivers.Follow(walker, rig->anatomy->procedures, moment);
    if (!controller.idle()) controller.Advance(*rig, moment.dt_s);
    footsteps.Tell(walker, grounding, controller, custody.lifted_legs, moment_event, moment);
    FeelForWalls(Offset(before.position_m, travel.place.position_m), moment);
  }

  if (steered) {
    root = tick.platforms.ToLocal(
        Root{travel.place.position_m, travel.place.yaw_rad, travel.platform});
  }
  if (custody.games_legs != 0) DropProbesOfHandedLegs(first_probe, tick.probes);
  if (detail.motion.on()) trunk = PoseTrunk(walker, body);
  if (detail.finery.on())
    wake.Record(start, travel, static_cast<float>(tick.dt_s) / body.beat_s, cut);
  const std::span<Event> events = std::span(tick.events).subspan(first_event);
  for (Event& event : events) event = tick.platforms.ToLocal(event);
  SortByTime(events);
}

// What is no longer kept up is forgotten, so that nothing stale acts on the steps or comes back.
void Creature::FollowDetail(float dt_s) {
  const bool was_shown = detail.motion.on();
  detail.Follow(dt_s, cut);
  if (!detail.finery.on()) wake = {};
  if (!was_shown || detail.motion.on()) return;
  walker.carriage = {.bob = walker.carriage.bob, .tail_base_rad = walker.carriage.tail_base_rad};
  walker.surroundings = {};
  for (Foot& foot : walker.feet) foot.hip_shift_m.setZero();
  gaze.head_m = body.head_m;
}

// The gait takes them for lost, and asks again once the leg is coming back.
void Creature::DropProbesOfHandedLegs(size_t first, std::vector<Probe>& probes) const {
  const auto is_idle = [&](const Probe& probe) {
    const int asker = Prober::AskerOf(probe.id);
    if (asker == Prober::kBody) return std::popcount(custody.games_legs) == std::ssize(body.legs);
    const int leg = asker < Prober::kFirstClipLeg ? asker : asker - Prober::kFirstClipLeg;
    return leg < kMaxLegs && ((custody.games_legs >> leg) & 1) != 0;
  };
  probes.erase(std::remove_if(probes.begin() + first, probes.end(), is_idle), probes.end());
}

// An arm that is switched to FK or IK, or handed over, is the caller's.
void Creature::FeelForWalls(const Vec3& moved_m, const Moment& moment) {
  const Handles& handles = rig->anatomy->handles;
  for (const ArmHandles& arm : handles.arms) {
    Touch& touch = touches[arm.arm];
    const Switchable& part = handles.parts[arm.part];
    const int wrist = rig->anatomy->figure.handles.seats[part.ik].bone;
    touch.enabled = detail.level == DetailLevel::kFull &&
                    (custody.idle() || !custody.bones[wrist].is_games()) &&
                    controller.ValueOf(arm.touch, *rig) == 1 &&
                    !controller.ValueOf(part.channel, *rig);
    touch.Feel(arm.arm, walker, moved_m, moment);
  }
}

Float3 Creature::InSkeletonUnits(const Vec3& point_m) const {
  return Plain(Vec3(AtMost(point_m, kFarthestTargetLegs * body.leg_m) / scale));
}

Inspection Creature::Inspect() const {
  const Place& place = walker.travel.place;
  const Heading heading(place.yaw_rad);
  Inspection inspection = {.eye_m = Moved(place.position_m, heading.ToWorld(gaze.head_m))};
  inspection.gaze_target_m = Moved(place.position_m, heading.ToWorld(gaze.target_m));
  for (const Foot& foot : walker.feet) {
    const Foothold& hold = foot.planted() ? foot.hold : foot.next;
    const bool handed = ((custody.lifted_legs >> inspection.feet.size()) & 1) != 0;
    inspection.feet.push_back({hold.point_m, hold.normal, foot.planted() && !handed});
  }
  return inspection;
}

}  // namespace footfall
