#include "core/replication/following/trunk_follower.h"

#include <algorithm>
#include <cmath>

#include "core/locomotion/feet/foot_state.h"

namespace footfall::replication {
namespace {

constexpr float kFreshS = 0.1f;  // A later record of a moment is no guide to the present.
constexpr float kTipHalfLifeS = 0.015f;

Obstacle& ObstacleOf(int index, Creature& creature) {
  Surroundings& around = creature.walker.surroundings;
  if (index >= ObstacleRecord::kFirstArm)
    return creature.touches[index - ObstacleRecord::kFirstArm].wall;
  return index == ObstacleRecord::kCeiling ? around.ceiling : around.hump;
}

void LookAtStair(const ObstacleRecord& record, float since_s, const Following& following) {
  std::vector<Foot>& feet = following.creature.walker.feet;
  const int leg = record.index - ObstacleRecord::kFirstLeg;
  if (leg >= std::ssize(feet) || !feet[leg].planted() || since_s > kFreshS) return;
  const Obstacle stair = ToWorld(following.platforms, record.obstacle);
  Foot& foot = feet[leg];
  foot.next = {.point_m = stair.point_m, .normal = stair.normal, .platform = stair.platform};
  foot.has_next = stair.known && IsInReach(foot.next, following);
}

}  // namespace

void TrunkFollower::TakeBody(const Received& received, const Following& following) {
  const BodyRecord body = received.As<BodyRecord>(following.unit_m);
  Creature& creature = following.creature;
  Walker& walker = creature.walker;
  const bool is_new = body_s_ != received.time_s();
  body_s_ = received.time_s();
  life_clock_ = body.life_clock;
  creature.held_inputs.mode =
      body.steered && !walker.feet.empty() ? BodyMode::kSteered : BodyMode::kPlaced;
  creature.held_inputs.airborne = body.airborne;
  if (following.plans().improvises) return;
  if (walker.airborne && !body.airborne) AbsorbLanding(walker, body.landing_mps, creature.body);
  walker.airborne = body.airborne;
  if (!is_new) return;
  walker.trunk_motion.panting = body.panting;
  const float since_s = following.Since(received.time_s()) - following.dt_s;
  if (!body.stepping || creature.cut) walker.pace.stepping = body.stepping;
  if (since_s > kFreshS) return;
  walker.trunk_motion.exertion = body.exertion;
  if (body.phases.size() != walker.feet.size()) return;
  const float cycles = since_s / walker.pace.cycle_s.value;
  walker.pace.stepping = true;
  walker.pace.clock = body.clock + cycles;
  for (size_t leg = 0; leg < walker.feet.size(); ++leg) {
    if (walker.feet[leg].planted()) walker.feet[leg].phase = body.phases[leg] + cycles;
  }
}

void TrunkFollower::TakeGaze(const Received& received, const Following& following) {
  gaze_ = received.As<GazeRecord>(following.unit_m);
  gaze_s_ = received.time_s();
}

void TrunkFollower::TakeObstacle(const Received& received, const Following& following) {
  const ObstacleRecord record = received.As<ObstacleRecord>(following.unit_m);
  if (record.index >= ObstacleRecord::kFirstLeg && record.index < ObstacleRecord::kFirstArm) {
    return LookAtStair(record, following.Since(received.time_s()), following);
  }
  if (record.index >= ObstacleRecord::kFirstArm + std::ssize(following.creature.touches)) return;
  std::erase_if(obstacles_, [&](const ObstacleRecord& old) { return old.index == record.index; });
  ObstacleOf(record.index, following.creature) = {};
  if (record.obstacle.known) obstacles_.push_back(record);
}

void TrunkFollower::TakeTumble(const Received& received, const Following& following) {
  const TumbleRecord record = received.As<TumbleRecord>(following.unit_m);
  tip_rad_ = record.tip_rad;
  tumble_s_ = received.time_s();
  const float since_s = following.Since(received.time_s()) - following.dt_s;
  if (since_s > kFreshS) return;
  const auto [crouch_m, sinking_mps] = record.crouch_m;
  SteerTowards({crouch_m + sinking_mps * since_s, sinking_mps},
               following.creature.walker.posture.crouch_m);
}

void TrunkFollower::Follow(const Following& following) {
  Creature& creature = following.creature;
  if (body_s_) {
    const double life =
        life_clock_ + (following.start_s() - *body_s_) / (kLifeCycleBeats * creature.body.beat_s);
    creature.walker.pace.life_clock = static_cast<float>(life - std::floor(life + 0.5));
  }
  FollowGaze(following);
  if (tumble_s_) FollowTumble(following);
  for (const auto& [index, obstacle] : obstacles_) {
    const bool holds =
        following.platforms.Knows(obstacle.platform) && !following.plans().improvises;
    ObstacleOf(index, creature) = holds ? ToWorld(following.platforms, obstacle) : Obstacle();
  }
}

void TrunkFollower::FollowGaze(const Following& following) const {
  std::optional<GazePlan>& plan = following.plans().gaze;
  if (following.plans().improvises) return plan.reset();
  plan = {{gaze_.reason, gaze_.shifts}, gaze_.idle_point};
  if (gaze_.seen) plan->seen_m = gaze_.seen->At(following.Since(*gaze_s_));
  if (gaze_.glance) plan->glance_m = gaze_.glance->At(following.Since(*gaze_s_));
}

// With no news, it rights itself.
void TrunkFollower::FollowTumble(const Following& following) {
  Spring<Vec3>& tip_rad = following.creature.walker.posture.tip_rad;
  const float since_s = std::max(following.Since(*tumble_s_), 0.0f);
  Spring<Vec3> goal = tip_rad_;
  goal.Follow(Vec3::Zero(), {following.creature.body.beat_s, since_s});
  tip_rad.Follow(goal.value, {kTipHalfLifeS, following.dt_s}, goal.velocity);
  if (since_s > kLongestGuessS) tip_rad = {}, tumble_s_.reset();
}

}  // namespace footfall::replication
