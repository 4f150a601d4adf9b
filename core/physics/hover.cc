#include "core/physics/hover.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/locomotion/plan/foot_planner.h"
#include "core/locomotion/queries.h"
#include "core/math/easing.h"
#include "core/physics/steering.h"

namespace footfall {
namespace {

constexpr float kHoverBeats = 0.42f;  // The spring's half-life.
constexpr float kTerminalSpeedMps = 55;
constexpr float kDeepestSlumpHips = 0.28f;  // With its legs folded under it.
constexpr float kAloftLegs = 0.1f;          // A lesser gap under the root is not yet a fall.
constexpr float kGetsUpFroude = 0.5f;

bool IsOverAVoid(const Foot& foot) {
  return !foot.planted() && foot.next.footing == Footing::kNone;
}

// A runner in flight has footing in the place that it will land on.
bool HasFooting(const Foot& foot) { return !foot.loose() && !IsOverAVoid(foot); }

// The height of the highest ground that a hanging foot has found, above the root. A ledge that it
// has dropped past on its way `onwards` is none.
std::optional<float> GroundBelow(const Walker& walker, const ScaledBody& body,
                                 const Vec3& onwards) {
  std::optional<float> highest;
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    const Point foot_m = walker.travel.ToWorld(PlacementOf(walker, body, leg).point_m);
    for (const GroundSample& ground_sample : walker.feet[leg].ground_cache.ground_samples()) {
      const Vec3 offset = Offset(foot_m, ground_sample.point_m);
      const bool under = Horizontal(offset).norm() < 0.4f * body.leg_m;
      if (ground_sample.state != GroundSample::State::kHit || !under) continue;
      const float height = Offset(walker.travel.place.position_m, ground_sample.point_m).y();
      if (height > 0 && offset.dot(onwards) < 0) continue;
      highest = std::max(highest.value_or(height), height);
    }
  }
  return highest;
}

// Down from the root, by the feet that have footing. The trunk tilts about the middle of those, so
// a slope that it lies along brings no ground closer.
float DistanceToGround(const Walker& walker, const ScaledBody& body) {
  std::array<float, kMaxLegs> distances_m;
  size_t count = 0;
  Vec3 footed_m = Vec3::Zero();
  Vec3 all_m = Vec3::Zero();
  for (int leg = 0; leg < body.leg_count(); ++leg) {
    const Vec3 home_m = body.unscaled->legs[leg].moving_home_m * body.scale;
    all_m += home_m;
    if (!HasFooting(walker.feet[leg])) continue;
    footed_m += home_m;
    distances_m[count++] =
        walker.posture.tilt.value.dot(home_m) - GroundUnder(walker, body, leg, home_m);
  }
  const Vec3 off_middle_m =
      footed_m / static_cast<float>(count) - all_m / static_cast<float>(body.leg_count());
  return HoverDistance({distances_m.data(), count}, body.hull.hover_mean_share) -
         walker.posture.tilt.value.dot(off_middle_m);
}

// Unanswered is not a miss, so the ground that it last stood on is taken to go on.
Obstacle LastFloor(const Walker& walker) {
  const GroundPlane ground = GroundUnderBody(walker);
  return {true, ground.point_m, (Vec3::UnitY() - ground.gradient).normalized(),
          walker.travel.platform};
}

// Its knees take over from where the trunk has sunk to.
void GetUp(TrunkPosture& posture) {
  posture.crouch_m.value += std::exchange(posture.slump_m, 0.0f);
}

}  // namespace

float HoverDistance(std::span<const float> distances_m, float mean_share) {
  float sum = 0;
  for (const float distance : distances_m) sum += distance;
  return Mix(std::ranges::min(distances_m), sum / static_cast<float>(distances_m.size()),
             mean_share);
}

float Hover::Rise(Walker& walker, const Vec3& level_m, const Substep& substep) {
  if (walker.feet.empty()) return Slide(walker, level_m, substep);
  const bool footed = !falling && std::ranges::any_of(walker.feet, HasFooting);
  return footed ? Float(walker, level_m, substep) : Fall(walker, level_m, substep);
}

float Hover::Float(Walker& walker, const Vec3& level_m, const Substep& substep) {
  const ScaledBody& body = substep.body;
  TrunkPosture& posture = walker.posture;
  GetUp(posture);
  floor = LastFloor(walker);
  floor_probe = 0;

  // Without answers the feet stand at the root's height, and would only follow it about.
  if (substep.prober.silence_s >= kSilentS) return climb_mps = 0;

  const float distance_m = DistanceToGround(walker, body);
  const float uphill_m = posture.gradient.value.dot(level_m);
  const Damping damping = substep.Ease(kHoverBeats / body.hull.hover_stiffness);
  // The legs bottom out under a blow from above.
  const float hardest_mps = 2 * kDeepestSlumpHips * body.froude_height_m * damping.rate;
  Spring<float> height = {0, std::max(climb_mps, uphill_m / substep.dt_s - hardest_mps)};
  height.Follow(uphill_m - distance_m, damping, uphill_m / substep.dt_s);
  climb_mps = height.velocity;
  return height.value;
}

// The root stops at the ground. Until it has footing, the trunk goes on down.
float Hover::Fall(Walker& walker, const Vec3& level_m, const Substep& substep) {
  const ScaledBody& body = substep.body;
  float& slump_m = walker.posture.slump_m;
  climb_mps = std::max(climb_mps - kGravityMps2 * substep.dt_s, -kTerminalSpeedMps);
  const float rise_m = climb_mps * substep.dt_s - std::exchange(slump_m, 0.0f);
  std::optional<float> ground_m =
      GroundBelow(walker, body, falling && !thrown ? level_m : Vec3::Zero());
  if (!ground_m || aimed) ground_m = FloorHeight(walker, level_m);
  if (aimed && ground_m > level_m.norm() + kAloftLegs * body.leg_m) ground_m.reset();
  ProbeFloor(walker, level_m / substep.dt_s, substep);

  const float slack_legs = !falling ? kAloftLegs : climb_mps > 0 ? -0.5f : 0;
  skidding = false;
  if (!ground_m || rise_m > *ground_m + slack_legs * body.leg_m) {
    if (!std::exchange(falling, true)) floor.known = false;
    return rise_m;
  }

  const float deepest_m = kDeepestSlumpHips * std::max(body.hips_m.y(), 0.0f);
  const float rests_m = std::max(std::min(*ground_m, level_m.norm()), rise_m);
  if (tripped || !falling) slump_m = std::min(rests_m - rise_m, deepest_m);
  const bool down = slump_m == deepest_m;
  skidding = tripped && down && level_m.norm() > SpeedAt(body, kGetsUpFroude) * substep.dt_s;
  const bool lands = falling && (!tripped || (down && !skidding));
  if (down || lands) climb_mps = 0;
  if (lands) falling = thrown = tripped = aimed = false;
  return rests_m;
}

// A body without legs lies on the floor, and takes a step as a steep slope.
float Hover::Slide(const Walker& walker, const Vec3& level_m, const Substep& substep) {
  constexpr float kSteepest = 3;
  if (floor_probe == 0) floor = LastFloor(walker);
  ProbeFloor(walker, level_m / substep.dt_s, substep);
  climb_mps = std::max(climb_mps - kGravityMps2 * substep.dt_s, -kTerminalSpeedMps);
  const float rise_m = climb_mps * substep.dt_s;
  thrown = true;
  const float floor_m = FloorHeight(walker, level_m).value_or(-kMaxCoordinateM);
  tripped = false;
  falling = rise_m > floor_m && (falling || rise_m > floor_m + kAloftLegs * substep.body.leg_m);
  if (rise_m > floor_m) return rise_m;
  climb_mps = 0;
  return std::min(floor_m,
                  kSteepest * level_m.norm() + SpeedAt(substep.body, 0.05f) * substep.dt_s);
}

void Hover::Throw(bool trips, const Walker& walker) {
  if (!falling) floor = LastFloor(walker);
  falling = thrown = true;
  tripped |= trips;
}

// Where the body will be when the answer comes.
void Hover::ProbeFloor(const Walker& walker, const Vec3& velocity_mps, const Substep& substep) {
  const float leg_m = substep.body.leg_m;
  const Vec3 ahead = velocity_mps * substep.prober.delay_s;
  const float start_m = std::max(walker.posture.gradient.value.dot(ahead), 0.0f) + 0.75f * leg_m;
  const uint64_t id = substep.Ask(
      Prober::kFloor,
      {.origin_m = Moved(walker.travel.place.position_m, ahead + Vec3(0, start_m, 0)),
       .length_m = start_m + 2 * leg_m + std::max(-climb_mps, 0.0f) * (0.3f + substep.dt_s),
       .radius_m = kProbeRadiusLegs * leg_m});
  if (floor_probe == 0) floor_probe = id;
}

void Hover::ApplySample(const Sample& sample) {
  if (!Prober::IsSince(floor_probe, sample.probe)) return;
  floor_probe = sample.probe;
  if (sample.contact == Contact::kStartedInside) return;
  floor.known = sample.contact == Contact::kHit;
  if (!floor.known) return;
  const Vec3 normal = sample.normal.y() > 0.7f ? sample.normal : Vec3::UnitY();
  floor = {true, sample.point_m, normal, sample.platform};
}

// The ledge that its feet have walked off does not hold it, though the root is still over it.
std::optional<float> Hover::FloorHeight(const Walker& walker, const Vec3& level_m) const {
  if (!floor.known) return std::nullopt;
  const Vec3 to_floor = Offset(walker.travel.place.position_m, floor.point_m) - level_m;
  const float height_m = to_floor.dot(floor.normal) / std::max(floor.normal.y(), 0.5f);
  const bool holds =
      thrown || (falling ? height_m < 0 : std::ranges::none_of(walker.feet, IsOverAVoid));
  return holds ? std::optional(height_m) : std::nullopt;
}

}  // namespace footfall
