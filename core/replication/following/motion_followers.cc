#include "core/replication/following/motion_followers.h"

#include <algorithm>
#include <utility>

namespace footfall::replication {
namespace {

constexpr float kCorrectionHalfLifeS = 0.045f;  // Lower jolts after a loss. Higher lags the truth.
constexpr float kLooseHalfLifeS = 0.25f;  // Of a creature that steps by itself, and so feels it.
constexpr float kLongestCorrectionM = 4;  // Or as many legs. A longer one is a cut.

}  // namespace

Vec3 RootFollower::VelocityAt(double time_s) const {
  return Heading(At(time_s).yaw_rad)
      .ToWorld(record_.RatesAt(static_cast<float>(time_s - time_s_)).head<3>());
}

Inbox::Retry RootFollower::Take(const Received& received, const Following& following) {
  Creature& creature = following.creature;
  const RootRecord record = received.As<RootRecord>(following.unit_m);
  const bool teleports = known_ && record.cuts != record_.cuts;
  if (!following.platforms.Knows(record.root.platform)) return following.now_s;
  if (teleports && following.now_s < received.time_s()) return received.time_s();

  const RootFollower before = *this;
  record_ = record;
  time_s_ = received.time_s();
  known_ = true;
  const bool late = received.due_s < following.start_s();
  const double from_s = std::max(received.due_s, following.start_s());
  const Root to = At(from_s);
  if (record.root.platform == before.record_.root.platform) {
    const Root from = before.At(from_s);
    shift_m_.value += Offset(to.position_m, from.position_m);
    turn_rad_.value = WrapAngle(turn_rad_.value + from.yaw_rad - to.yaw_rad);
    if (late) shift_m_.velocity += before.VelocityAt(from_s) - VelocityAt(from_s);
  } else if (late) {
    const Place& place = creature.walker.travel.place;
    const Root from =
        following.platforms.ToLocal(Root{place.position_m, place.yaw_rad, to.platform});
    shift_m_ = {Offset(to.position_m, from.position_m)};
    turn_rad_ = {WrapAngle(from.yaw_rad - to.yaw_rad)};
  }
  if (teleports) following.Apply({.root = At(following.now_s), .teleport = true}).IgnoreError();
  creature.cut |= shift_m_.value.norm() > kLongestCorrectionM * std::max(creature.body.leg_m, 1.0f);
  return std::nullopt;
}

void RootFollower::KeepTo(const Root& root, double time_s) {
  if (root.platform != record_.root.platform || time_s < time_s_) return;
  const Root guess = At(time_s);
  kept_shift_m_ = Offset(guess.position_m, root.position_m);
  kept_turn_rad_ = WrapAngle(root.yaw_rad - guess.yaw_rad);
}

void RootFollower::Move(const Following& following) {
  Plans& plans = following.plans();
  if (!known_ || !following.platforms.Knows(record_.root.platform)) {
    plans.motion = {};
    return;
  }
  const Damping damping(plans.improvises ? kLooseHalfLifeS : kCorrectionHalfLifeS, following.dt_s);
  if (following.creature.cut) shift_m_ = {}, turn_rad_ = {};
  shift_m_.Follow(std::exchange(kept_shift_m_, Vec3::Zero()), damping);
  turn_rad_.Follow(std::exchange(kept_turn_rad_, 0), damping);
  const Root root = At(following.now_s);
  following.creature.root = {Moved(root.position_m, shift_m_.value), root.yaw_rad + turn_rad_.value,
                             root.platform};

  const Rates rates = record_.RatesAt(following.Since(time_s_) - following.dt_s / 2);
  plans.motion = {Horizontal(rates.head<3>() + record_.slip_mps), rates.w()};
  plans.climb_mps = rates.y();
  if (!plans.improvises) return;
  plans.motion.velocity_mps += Horizontal(Heading(root.yaw_rad).ToLocal(shift_m_.velocity));
  plans.motion.turn_radps += turn_rad_.velocity;
}

std::optional<Platform> PlatformFollower::Move(double now_s, float dt_s) {
  const auto at = [&](double time_s) { return record_->At(static_cast<float>(time_s - time_s_)); };
  inbox.TakeDue(now_s, [&](const Received& received) {
    const double from_s = std::max(received.due_s, now_s - dt_s);
    const std::optional<Platform> from = record_ ? std::optional(at(from_s)) : std::nullopt;
    record_ = received.As<PlatformRecord>(1);
    time_s_ = received.time_s();
    if (from) {
      shift_m_.value += Offset(at(from_s).position_m, from->position_m);
      turn_rad_.value += SpinBetween(at(from_s).rotation, from->rotation, 1);
    }
    if (shift_m_.value.norm() > kLongestCorrectionM || turn_rad_.value.norm() > 1)
      shift_m_ = turn_rad_ = {};
    return Inbox::Retry();
  });
  if (!record_) return std::nullopt;
  const Damping damping(kCorrectionHalfLifeS, dt_s);
  shift_m_.Follow(Vec3::Zero(), damping);
  turn_rad_.Follow(Vec3::Zero(), damping);
  const Platform platform = at(now_s);
  return Platform{platform.id, Moved(platform.position_m, shift_m_.value),
                  Spun(platform.rotation, turn_rad_.value)};
}

}  // namespace footfall::replication
