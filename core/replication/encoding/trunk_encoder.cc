#include "core/replication/encoding/trunk_encoder.h"

#include <cmath>

namespace footfall::replication {
namespace {

constexpr float kLifeDriftCycles = 1e-3f;
constexpr float kBreathDriftCycles = 0.1f;
constexpr float kSamePlaneLegs = 0.4f;  // A hit this near the last, in its plane, says nothing new.
constexpr float kLeastStairLegs = 0.04f;
constexpr float kUprightRad = 2e-3f;

bool IsSameObstacle(const Obstacle& sent, const Obstacle& now, float along_m, float across_m) {
  const Vec3 moved_m = Offset(sent.point_m, now.point_m);
  return sent.platform == now.platform && moved_m.norm() <= along_m &&
         std::abs(moved_m.dot(sent.normal)) <= across_m && sent.normal.dot(now.normal) > 0.9999f;
}

}  // namespace

void TrunkEncoder::Encode(const Encoding& encoding) {
  const Creature& creature = encoding.creature;
  EncodeBody(encoding);
  EncodeTumble(encoding);
  EncodeObstacle(encoding, ObstacleRecord::kCeiling, creature.walker.surroundings.ceiling);
  EncodeObstacle(encoding, ObstacleRecord::kHump, creature.walker.surroundings.hump);
  for (int leg = 0; leg < std::ssize(creature.walker.feet); ++leg) EncodeStair(encoding, leg);
  for (int arm = 0; arm < std::ssize(creature.touches); ++arm) {
    EncodeObstacle(encoding, ObstacleRecord::kFirstArm + arm, creature.touches[arm].wall);
  }
}

void TrunkEncoder::EncodeBody(const Encoding& encoding) {
  const Creature& creature = encoding.creature;
  const Walker& walker = creature.walker;
  const Pace& pace = walker.pace;
  const TrunkMotion& trunk = walker.trunk_motion;
  const double life_s = kLifeCycleBeats * creature.body.beat_s;
  const double life = body_.life_clock + (encoding.world.time_s - TimeOf(body_stamp_)) / life_s;
  const auto apart = [](double a, double b) { return std::abs(a - b - std::floor(a - b + 0.5)); };
  const bool drifted =
      apart(life, pace.life_clock) > kLifeDriftCycles ||
      (!pace.stepping && apart(body_.panting, trunk.panting) > kBreathDriftCycles &&
       trunk.exertion < 0.05f);
  if (!encoding.first && !drifted && walker.airborne == body_.airborne &&
      pace.stepping == body_.stepping) {
    return;
  }
  const bool sets_off = pace.stepping && !body_.stepping;
  const auto landing = std::ranges::find(encoding.events, EventType::kLand, &Event::type);
  body_ = {
      .steered = creature.held_inputs.mode == BodyMode::kSteered,
      .airborne = walker.airborne,
      .landing_mps = landing != encoding.events.end() ? landing->impact_speed_mps : 0,
      .life_clock = static_cast<float>(pace.life_clock - encoding.Since(encoding.now) / life_s),
      .exertion = trunk.exertion,
      .panting = trunk.panting,
      .stepping = pace.stepping,
      .clock = pace.clock};
  if (sets_off) {
    for (const Foot& foot : walker.feet) body_.phases.push_back(foot.phase);
  }
  body_stamp_ = encoding.now;
  encoding.Set({Kind::kBody}, kSimulators, body_);
}

void TrunkEncoder::EncodeObstacle(const Encoding& encoding, int index, const Obstacle& now) {
  if (!now.known && !IsKnown(index)) return;
  if (index >= std::ssize(obstacles_)) obstacles_.resize(index + 1);
  ObstacleRecord record = {index, ToLocal(encoding.world.platforms, now)};
  const float along_m = index == ObstacleRecord::kHump
                            ? encoding.unit_m
                            : kSamePlaneLegs * encoding.creature.body.leg_m;
  const bool is_stair = index >= ObstacleRecord::kFirstLeg && index < ObstacleRecord::kFirstArm;
  if (now.known && IsKnown(index) &&
      IsSameObstacle(obstacles_[index], record.obstacle, along_m,
                     encoding.unit_m * (is_stair ? 8.0f : 1.0f)))
    return;
  obstacles_[index] = record.obstacle;
  known_ = (known_ & ~(uint64_t{1} << index)) | static_cast<uint64_t>(now.known) << index;
  encoding.Set({Kind::kObstacle, index}, kByPlans, record, now.known ? now.platform : kNoPlatform);
}

// The trunk starts to climb before the foot lifts.
void TrunkEncoder::EncodeStair(const Encoding& encoding, int leg) {
  const Foot& foot = encoding.creature.walker.feet[leg];
  const int index = ObstacleRecord::kFirstLeg + leg;
  const bool sent = IsKnown(index);
  if (!foot.planted()) {
    if (sent) known_ &= ~(uint64_t{1} << index), encoding.log.Remove({Kind::kObstacle, index});
    return;
  }
  if (!foot.has_next && !sent) return;
  const Foothold& next = foot.next;
  const float rise_m = Offset(foot.hold.point_m, next.point_m).dot(foot.hold.normal);
  const bool matters =
      foot.hold.among_steps || std::abs(rise_m) > kLeastStairLegs * encoding.creature.body.leg_m;
  EncodeObstacle(encoding, index,
                 {foot.has_next && next.footing != Footing::kNone && matters, next.point_m,
                  next.normal, next.platform});
}

void TrunkEncoder::EncodeTumble(const Encoding& encoding) {
  const TrunkPosture& posture = encoding.creature.walker.posture;
  const Spring<Vec3>& tip_rad = posture.tip_rad;
  const bool tumbles =
      tip_rad.value.norm() + tip_rad.velocity.norm() * encoding.creature.body.beat_s > kUprightRad;
  if (!std::exchange(tumbles_, tumbles) && !tumbles) return;
  TumbleRecord record = {tumbles ? tip_rad : Spring<Vec3>(), posture.crouch_m};
  encoding.Set({Kind::kTumble}, kByPlans, record);
}

}  // namespace footfall::replication
