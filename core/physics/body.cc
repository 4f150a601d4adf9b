#include "core/physics/body.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/math/easing.h"
#include "core/physics/steering.h"
#include "core/physics/upright.h"

namespace footfall {
namespace {

constexpr float kFastestSpinRadps = 50;  // Less than half a turn in any substep.

// Of a sudden change of velocity, as v²/(g·h).
constexpr float kStartlingFroude = 0.01f;
constexpr float kLeapingFroude = 0.2f;
constexpr float kTrippingFroude = 1.2f;

// A body stands on a platform once all of its planted feet do.
PlatformId PlatformUnder(const Walker& walker) {
  std::optional<PlatformId> shared;
  for (const Foot& foot : walker.feet) {
    if (!foot.planted()) continue;
    if (shared.value_or(foot.hold.platform) != foot.hold.platform) return walker.travel.platform;
    shared = foot.hold.platform;
  }
  return shared.value_or(walker.travel.platform);
}

}  // namespace

bool PhysicalBody::ApplySample(Sample& sample, const Walker& walker, const ScaledBody& body) {
  const int asker = Prober::AskerOf(sample.probe);
  const bool for_hull =
      asker == Prober::kHull || (sample.probe == 0 && sample.object != 0 && IsWall(sample));
  const bool downward = asker == Prober::kFloor || (asker < kMaxLegs && sample.probe != 0);
  if (downward && barriers.Bar(sample, GroundUnderBody(walker), body)) {
    sample.contact = Contact::kStartedInside;
  }
  if (for_hull) barriers.ApplySample(sample, walker.travel.place.position_m);
  if (asker == Prober::kFloor) hover.ApplySample(sample);
  return for_hull || asker == Prober::kFloor;
}

void PhysicalBody::Ride(std::span<const PlatformMove> moves, const Travel& travel) {
  Obstacle rider = {true, travel.place.position_m, velocity_mps, travel.platform};
  footfall::Ride(moves, rider);
  carried_m += Horizontal(Offset(travel.place.position_m, rider.point_m));
  velocity_mps = Horizontal(rider.normal);
  footfall::Ride(moves, hover.floor);
  for (Barrier& barrier : barriers.known) footfall::Ride(moves, barrier.face);
}

void PhysicalBody::Teleport(float turn_rad) {
  velocity_mps = Heading(turn_rad).ToWorld(velocity_mps);
  hover = {};
  ForgetSurroundings();
}

void PhysicalBody::Drop(const Vec3& at_mps) {
  velocity_mps = Horizontal(at_mps);
  hover = {.climb_mps = at_mps.y(), .falling = true, .thrown = true, .aimed = true};
  ForgetSurroundings();
}

void PhysicalBody::ForgetSurroundings() {
  surface_search.reset();
  barriers.known.clear();
  barriers.first_probe = 0;
  barriers.look_in_s = 0;
}

void PhysicalBody::Accelerate(const Travel& travel, const Intent& intent, const ScaledBody& body,
                              float dt_s) {
  const Place place = {Moved(travel.place.position_m, path_m), travel.place.yaw_rad + turned_rad};
  const Steering steering = {body, intent, place, dt_s};
  turn_radps = steering.Turn(velocity_mps, turn_radps);
  if (hover.skidding) velocity_mps = Scrape(velocity_mps, body, dt_s);
  if (!hover.falling) velocity_mps = steering.Push(velocity_mps, turn_radps, barriers);

  // The legs answer a shove only from the next step on.
  velocity_mps =
      NoFasterThan((velocity_mps + Horizontal(shove.linear_mps)).cast<double>(), kMaxSpeedMps);
  jolt_mps += std::exchange(shove.linear_mps, Vec3::Zero());
  turn_radps = std::clamp(turn_radps + std::exchange(shove.spin_radps.y(), 0.0f),
                          -kFastestSpinRadps, kFastestSpinRadps);
}

void PhysicalBody::Collide(const Vec3& after_mps, const ScaledBody& body, float dt_s) {
  if (after_mps == velocity_mps) return;
  const Vec3 after = NoFasterThan(after_mps.cast<double>(), kMaxSpeedMps);
  const Vec3 change = after - std::exchange(velocity_mps, after);
  // Leaning on something is no jolt.
  const float braced_mps = 2 * body.hull.push_mps2 * dt_s;
  jolt_mps += change * Saturate(1 - braced_mps / (change.norm() + 1e-12f));
}

void PhysicalBody::Stagger(Walker& walker, const ScaledBody& body) {
  const Vec3 jolt = std::exchange(jolt_mps, Vec3::Zero());
  const Vec3 spin = std::exchange(shove.spin_radps, Vec3::Zero());
  const Heading& heading = walker.travel.heading;
  walker.posture.tip_rad.velocity += heading.ToLocal(spin);
  if (!hover.falling) walker.posture.tip_rad.velocity += TipOfJolt(heading.ToLocal(jolt), body);
  hover.climb_mps = std::min(hover.climb_mps + jolt.y(), kMaxSpeedMps);

  const float level_mps = Horizontal(jolt).norm();
  if (jolt.norm() < SpeedAt(body, kStartlingFroude)) return;
  barriers.look_in_s = 0;
  const float trips_mps = SpeedAt(body, kTrippingFroude);
  const bool trips = level_mps > trips_mps || velocity_mps.norm() > TopSpeed(body) + trips_mps;
  if (trips || hover.falling || jolt.y() > SpeedAt(body, kLeapingFroude)) {
    hover.Throw(trips, walker);
  } else {
    walker.posture.crouch_m.velocity += kBuckling * level_mps;
  }
}

// A body that has gone into a wall is eased out sideways instead. One that drops from a ceiling is
// in the open, though its probes start in the roof.
void PhysicalBody::LookForSurface(const Walker& walker, const Substep& substep) {
  if (!barriers.known.empty() || hover.aimed || SurfaceSearch::IsNeedless(walker)) {
    return surface_search.reset();
  }
  if (!surface_search && SurfaceSearch::IsCalledFor(walker)) surface_search.emplace();
  if (surface_search) surface_search->Look(walker.travel, substep);
}

void PhysicalBody::Drive(Walker& walker, int substeps_left, const Substep& substep) {
  Travel& travel = walker.travel;
  travel.heading = Heading(travel.place.yaw_rad);  // A platform or a teleport may have turned it.
  if (!jolt_mps.isZero(0) || !shove.spin_radps.isZero(0)) Stagger(walker, substep.body);
  if (RightTrunk(walker.posture.tip_rad, hover.tripped, substep) && !hover.falling) {
    hover.Throw(true, walker);
  }
  if (substep.held_inputs.clings && !hover.falling) {
    ForgetSurroundings();  // A wall is only more ground.
  } else {
    barriers.Look(travel, GroundUnderBody(walker), velocity_mps, substep);
    LookForSurface(walker, substep);
  }

  const Vec3 level_m = path_m / static_cast<float>(substeps_left);
  const float turn_rad = turned_rad / static_cast<float>(substeps_left);
  path_m -= level_m;
  turned_rad -= turn_rad;
  carried_m.setZero();
  const Vec3 moved_m = level_m + Vec3(0, hover.Rise(walker, level_m, substep), 0);
  travel.platform = PlatformUnder(walker);
  travel.MoveTo({Moved(travel.place.position_m, moved_m), travel.place.yaw_rad + turn_rad},
                std::nullopt, substep);
  if (hover.falling) travel.climb_mps = hover.climb_mps;
  walker.posture.level_m = {0, hover.falling ? 0 : hover.climb_mps};
  reactions.EmitEvents(travel, substep);
}

}  // namespace footfall
