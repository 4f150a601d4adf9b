#include "client/cli/scene/crowd_moves.h"

#include <cmath>

#include "client/cli/scene/ridges.h"
#include "core/math/random.h"
#include "core/math/rotation.h"
#include "core/rig/anatomy.h"

namespace footfall {
namespace {

constexpr int kSecondTicks = static_cast<int>(Crowd::kRateHz);

// The ticks that a creature has counted, from a start of its own.
int64_t OwnTicks(const Crowd& crowd, CreatureId id) {
  return std::llround(crowd.time_s() * Crowd::kRateHz) +
         static_cast<int64_t>(RandomBits(id, 2) % (12 * kSecondTicks));
}

void RestAndRise(Posture posture, int64_t ticks, CreatureInput& input) {
  if (ticks % kSecondTicks != 0) return;
  input.posture = ticks / kSecondTicks % 4 == 0 ? Posture::kStand : posture;
}

void Graze(const Crowd& crowd, int64_t ticks, CreatureInput& input) {
  if (ticks % kSecondTicks != 0) return;
  const BodyMetrics& body = crowd.RigOf(input.id).anatomy->metrics;
  const float aside_m = (ticks / kSecondTicks % 2 == 0 ? 0.2f : -0.2f) * body.leg_m;
  const Root root = crowd.RootAhead(input.id, 0);
  const Vec3 way_m(aside_m, 0, body.head_m.z() + 0.3f * body.leg_m);
  input.mouth_at = MouthAt{crowd.OnGround(Moved(root.position_m, Yaw(root.yaw_rad) * way_m))};
}

void Bound(const Crowd& crowd, int64_t ticks, CreatureInput& input) {
  constexpr int kEveryTicks = 90;
  constexpr float kTakesOffS = 0.4f;
  constexpr float kLandsS = 1;
  constexpr double kTickS = 1 / Crowd::kRateHz;
  if (ticks % kEveryTicks == 0) {
    input.leap = Leap{.landing_m = crowd.RootAhead(input.id, kLandsS - kTickS).position_m,
                      .takes_off_in_s = kTakesOffS,
                      .lands_in_s = kLandsS};
  }
  const double since_s = static_cast<double>(ticks % kEveryTicks + 1) * kTickS;
  const bool was_told = since_s < crowd.time_s() - kTickS / 2;
  if (!was_told || since_s < kTakesOffS || since_s > kLandsS) return;
  input.root->position_m.y() += kGravityMps2 / 2 * (since_s - kTakesOffS) * (kLandsS - since_s);
}

void Strike(const Rig& rig, int64_t ticks, CreatureInput& input) {
  constexpr float kJoltMps = 0.5f;
  if (ticks % kSecondTicks != 0) return;
  const Vec3 way = Yaw(2 * kPi * RandomShare(input.id, ticks)) * Vec3::UnitZ();
  input.blows = {{rig.spec.head.empty() ? rig.spec.body : rig.spec.head,
                  way * kJoltMps * rig.anatomy->metrics.hull.mass_kg}};
}

}  // namespace

bool IsOnTheSpot(CrowdMove move) {
  return move == CrowdMove::kSit || move == CrowdMove::kCollapse || move == CrowdMove::kEat;
}

void AddMove(CrowdMove move, const Crowd& crowd, TickInputs& inputs) {
  if (move == CrowdMove::kWalk || move == CrowdMove::kSlither) return;
  for (CreatureInput& input : inputs.creatures) {
    const int64_t ticks = OwnTicks(crowd, input.id);
    if (move == CrowdMove::kSit) RestAndRise(Posture::kSit, ticks, input);
    if (move == CrowdMove::kCollapse) RestAndRise(Posture::kCollapse, ticks, input);
    if (move == CrowdMove::kEat) Graze(crowd, ticks, input);
    if (move == CrowdMove::kLeap) Bound(crowd, ticks, input);
    if (move == CrowdMove::kClimb) input.root = OverRidges(*input.root, crowd.leg_m());
    if (move == CrowdMove::kFlinch) Strike(crowd.RigOf(input.id), ticks, input);
  }
  if (move != CrowdMove::kClimb) return;
  for (Spawn& spawn : inputs.spawns) {
    spawn.root = OverRidges(spawn.root, crowd.leg_m());
    inputs.creatures.push_back({.id = spawn.id, .clings = true});
  }
}

}  // namespace footfall
