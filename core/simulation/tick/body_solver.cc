#include "core/simulation/tick/body_solver.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/physics/steering.h"
#include "core/prefetch.h"
#include "core/simulation/tick/tick.h"

namespace footfall {
namespace {

constexpr float kLongestStepS = 1 / 29.0f;
constexpr float kMarginRadii = 0.3f;  // For what a body is pushed into within the step.
constexpr float kLightestObjectKg = 1e-9f;

bool IsSteered(const Creature& creature) { return creature.held_inputs.mode == BodyMode::kSteered; }

// A climber's walker is not in the world's space.
bool Collides(const Creature& creature) { return creature.body.hull.collides && !creature.climber; }

// A body that is down goes nowhere until it is half-way up.
Intent IntentOf(Creature& creature, float step_s) {
  Intent intent = creature.held_inputs.intent;
  if (creature.resting && creature.resting->share() > 0.5f) intent = {};
  if (creature.held_inputs.posture == Posture::kCollapse) intent = {};
  if (creature.climber) intent = creature.climber->ToUnrolled(intent);
  if (!creature.leap) return intent;
  return creature.leap.Edit().Steer(intent, step_s, creature.physics.Edit(), creature.walker,
                                    creature.body);
}

Collider CapsuleAt(const Place& place, const Hull& hull) {
  return {.root_m = place.position_m,
          .forward = Heading(place.yaw_rad).forward(),
          .ahead_m = hull.centre_m,
          .half_length_m = hull.half_length_m,
          .radius_m = hull.radius_m,
          .gyration_m = hull.gyration_m,
          .bounce = hull.bounce};
}

float StrideOf(const Collider& capsule, const Hull& hull, float step_s) {
  return capsule.velocity_mps.norm() * step_s + std::abs(capsule.turn_rad) * hull.reach_m() +
         kMarginRadii * hull.radius_m;
}

// Legs can step over more ground than they can over a creature.
bool PassesOver(const Creature& upper, const Creature& lower) {
  return upper.walker.travel.place.position_m.y() + upper.body.hull.clearance_m / 2 >
         lower.walker.travel.place.position_m.y() + lower.body.top_m;
}

// A creature comes before its body, as it says where that is.
FOOTFALL_ALWAYS_INLINE inline void PrefetchAhead(std::span<Creature* const> steered, size_t i) {
  constexpr size_t kAhead = 3;
  if (i + 2 * kAhead >= steered.size()) return;
  const Creature& far = *steered[i + 2 * kAhead];
  PrefetchEach(far.held_inputs.intent, far.physics, far.walker.travel, far.body);
  PrefetchEach(*steered[i + kAhead]->physics);
}

}  // namespace

void BodySolver::Run(const CreatureStore& store, const Platforms& platforms, double dt_s) {
  const size_t steered = store.steered().size();
  if (steered == 0) return;
  const size_t all = store.by_id().size();
  participants_.reserve(all + kMaxBarriers * steered);
  colliders_.reserve(participants_.capacity());
  contact_pairs_.reserve(kMaxBarriers * steered + std::min(kMaxPairsEach * all, steered * all));

  const auto tick_s = static_cast<float>(dt_s);
  const auto steps = static_cast<int>(std::ceil(tick_s / kLongestStepS));
  const float step_s = tick_s / static_cast<float>(steps);
  for (int step = 0; step < steps; ++step) {
    participants_.clear();
    colliders_.clear();
    contact_pairs_.clear();
    neighbours_.Clear(all);
    steered_bounds_.setEmpty();
    for (size_t i = 0; i < steered; ++i) {
      PrefetchAhead(store.steered(), i);
      AddSteered(*store.steered()[i], tick_s, step_s);
    }
    for (size_t i = 0; i < all && steered < all; ++i) {
      AddPlaced(store.by_id()[i].creature(), platforms, tick_s, step_s, step);
    }
    const auto barriers = static_cast<ptrdiff_t>(contact_pairs_.size());
    neighbours_.ForEachPair([&](int first, int second) { return Meet(first, second); });
    // Walls have the last word.
    std::rotate(contact_pairs_.begin(), contact_pairs_.begin() + barriers, contact_pairs_.end());
    MoveAndCollide(colliders_, contact_pairs_, step_s);
    for (const ContactPair& contact_pair : contact_pairs_) Report(contact_pair);
    HandBack(step_s);
  }
}

int BodySolver::Add(const Participant& participant, const Collider& collider) {
  participants_.push_back(participant);
  colliders_.push_back(collider);
  return static_cast<int>(colliders_.size()) - 1;
}

void BodySolver::AddSteered(Creature& creature, float tick_s, float step_s) {
  PhysicalBody& physics = creature.physics.Edit();
  const Hull& hull = creature.body.hull;
  const Place& start = creature.walker.travel.place;
  physics.barriers.known.reserve(kMaxBarriers);
  physics.reactions.open.reserve(kMaxReactions);
  physics.Accelerate(creature.walker.travel, IntentOf(creature, step_s), creature.body, step_s);

  Collider capsule = CapsuleAt(
      {Moved(start.position_m, physics.path_m), start.yaw_rad + physics.turned_rad}, hull);
  capsule.velocity_mps = physics.velocity_mps;
  capsule.inverse_mass = 1 / hull.mass_kg;
  capsule.ease_mps = SpeedAt(creature.body, 1);
  capsule.turn_rad = physics.turn_radps * step_s;
  const float stride_m = StrideOf(capsule, hull, step_s);
  const int index = Add({&creature, nullptr, stride_m}, capsule);
  if (Collides(creature)) {
    const float reach_m = hull.half_length_m + hull.radius_m + stride_m;
    neighbours_.Add(index, capsule.centre_m(), reach_m);
    steered_bounds_.extend(Point(capsule.centre_m().array() - reach_m));
    steered_bounds_.extend(Point(capsule.centre_m().array() + reach_m));
  }

  for (Barrier& barrier : physics.barriers.known) {
    // An object that rides a platform has been carried already.
    const bool rides = barrier.face.platform != kNoPlatform && barrier.object != 0;
    const Collider plane = {
        .root_m = barrier.face.point_m,
        .forward = barrier.away(),
        .velocity_mps = barrier.velocity_mps - physics.carried_m * (rides ? 1 / tick_s : 0),
        .inverse_mass = barrier.mass_kg > 0 ? 1 / std::max(barrier.mass_kg, kLightestObjectKg) : 0,
        .plane = true,
        .bounce = 1};
    contact_pairs_.push_back(
        {index, Add({&creature, &barrier}, plane), Separate(capsule, plane, 0)});
  }
}

// It goes straight to its root, whatever is in the way.
void BodySolver::AddPlaced(Creature& creature, const Platforms& platforms, float tick_s,
                           float step_s, int step) {
  const Hull& hull = creature.body.hull;
  if (IsSteered(creature) || !Collides(creature)) return;
  const Place& start = creature.walker.travel.place;
  const Root end = platforms.ToWorld(creature.root);
  const Vec3 way_m = Horizontal(Offset(start.position_m, end.position_m));
  const Point root_m(start.position_m.x(), steered_bounds_.center().y(), start.position_m.z());
  const double range_m = way_m.norm() + 2 * hull.reach_m();
  if (steered_bounds_.isEmpty() ||
      steered_bounds_.squaredExteriorDistance(root_m) > range_m * range_m) {
    return;
  }

  const float turn_rad = WrapAngle(end.yaw_rad - start.yaw_rad);
  const float done = static_cast<float>(step) * step_s / tick_s;
  Collider capsule =
      CapsuleAt({Moved(start.position_m, way_m * done), start.yaw_rad + turn_rad * done}, hull);
  capsule.velocity_mps = way_m / tick_s;
  capsule.turn_rad = turn_rad * step_s / tick_s;
  const float stride_m = StrideOf(capsule, hull, step_s);
  neighbours_.Add(Add({&creature, nullptr, stride_m}, capsule), capsule.centre_m(),
                  hull.half_length_m + hull.radius_m + stride_m);
}

bool BodySolver::Meet(int first, int second) {
  if (first > second) std::swap(first, second);  // The steered were added first.
  const Participant& one = participants_[first];
  const Participant& other = participants_[second];
  if (colliders_[first].inverse_mass == 0) return false;
  const Separation start = Separate(colliders_[first], colliders_[second], first + second);
  if (start.gap_m > one.stride_m + other.stride_m || PassesOver(*one.creature, *other.creature) ||
      PassesOver(*other.creature, *one.creature)) {
    return false;
  }
  contact_pairs_.push_back({first, second, start});
  return true;
}

void BodySolver::Report(const ContactPair& contact_pair) {
  if (contact_pair.impulse_ns <= 0) return;
  const auto reaction = [&](int by, float at_m, const Vec3& way) {
    const Collider& capsule = colliders_[by];
    const Vec3 up(0, participants_[by].creature->body.hips_m.y(), 0);
    return Reaction{.type = EventType::kBump,
                    .offset_m = capsule.forward * at_m + way * capsule.radius_m + up,
                    .normal = -way,
                    .impulse_ns = way * contact_pair.impulse_ns,
                    .speed_mps = std::max(contact_pair.approach_mps, 0.0f)};
  };
  const Separation& start = contact_pair.start;
  Creature& creature = *participants_[contact_pair.first].creature;
  const Participant& other = participants_[contact_pair.second];
  Reaction push = reaction(contact_pair.first, start.first_m, start.normal);
  push.target = other.creature->id;
  if (const Barrier* barrier = other.barrier) {
    push.type = EventType::kPush;
    push.target = barrier->object;
    push.surface = barrier->surface;
    push.moves = barrier->mass_kg > 0;
  } else if (IsSteered(*other.creature)) {
    Reaction back = reaction(contact_pair.second, start.second_m, -start.normal);
    back.target = creature.id;
    other.creature->physics.Edit().reactions.Add(back);
  }
  creature.physics.Edit().reactions.Add(push);
}

void BodySolver::HandBack(float step_s) {
  for (size_t i = 0; i < colliders_.size(); ++i) {
    const Collider& collider = colliders_[i];
    Creature& creature = *participants_[i].creature;
    if (Barrier* barrier = participants_[i].barrier) {
      barrier->Move(Offset(barrier->face.point_m, collider.root_m), Vec3::Zero());
    } else if (collider.inverse_mass > 0) {
      PhysicalBody& physics = creature.physics.Edit();
      physics.path_m = Offset(creature.walker.travel.place.position_m, collider.root_m);
      physics.turned_rad += collider.turn_rad;
      physics.Collide(collider.velocity_mps, creature.body, step_s);
    }
  }
  for (const ContactPair& contact_pair : contact_pairs_) {
    if (Barrier* barrier = participants_[contact_pair.second].barrier) {
      const float gained_mps =
          contact_pair.impulse_ns * colliders_[contact_pair.second].inverse_mass;
      barrier->Move(Vec3::Zero(), contact_pair.start.normal * gained_mps);
    }
  }
}

void MoveBodies(const TickContext& tick) {
  tick.watch.Enter(TickStage::kBodies);
  tick.world.body_solver.Run(tick.world.store, tick.world.platforms, tick.inputs.dt_s);
}

}  // namespace footfall
