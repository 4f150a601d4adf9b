#include "core/replication/following/replica.h"

#include <algorithm>
#include <utility>

#include "core/replication/following/move_followers.h"
#include "core/rig/anatomy.h"

namespace footfall::replication {
namespace {

bool IsPlan(Kind kind) {
  return kind != Kind::kRoot && kind != Kind::kRootAlone && kind != Kind::kEvent &&
         kind != Kind::kPoseKey && kind != Kind::kPose;
}

// Drops what the other way of walking has left behind.
void SwitchWalking(bool improvises, const Following& following) {
  following.plans().improvises = improvises;
  following.plans().walk = {};
  for (Foot& foot : following.creature.walker.feet) {
    foot.swing.commanded_s = 0;
    foot.ground_cache.Clear();
  }
}

}  // namespace

std::optional<Spawn> Replica::Appearance(double now_s, const Platforms& platforms,
                                         const AssetRegistry& assets) {
  if (now_s < TimeOf(heard)) return std::nullopt;
  const Received* about = inbox.Newest(Kind::kCreature, now_s);
  if (about == nullptr) return std::nullopt;
  const auto creature = about->As<CreatureRecord>(1);
  id = creature.id;
  const absl::StatusOr<std::shared_ptr<const Rig>> rig = assets.FindRig(creature.rig);
  if (WaitIfFailed(rig.status(), now_s)) return std::nullopt;
  const Received* placed = inbox.Newest(Kind::kRoot, now_s);
  if (placed == nullptr || (by_poses_ && inbox.Newest(Kind::kPose, now_s) == nullptr))
    return std::nullopt;

  const float leg_m =
      std::clamp(SimulatedRig(*rig)->anatomy->metrics.leg_m * creature.scale, kMinLegM, kMaxLegM);
  const Root root =
      placed->As<RootRecord>(UnitOf(leg_m)).At(static_cast<float>(now_s - placed->time_s()));
  if (!platforms.Knows(root.platform)) return std::nullopt;
  has_failed_ = false;
  events_.StartAt(std::max(TimeOf(heard) - 0.05, now_s - 1));
  return Spawn{id, *rig, root, creature.scale};
}

void Replica::Feed(const Following& following) {
  inbox.TakeDue(following.now_s,
                [&](const Received& received) { return Take(received, following); });
  if (poses_) poses_.Edit().Follow(by_poses_ || root_.posed(), following, root_);
  following.plans().walk.unseen = poses_ && poses_->hides_own_pose();
  root_.Move(following);
  if (!improvises_) steps_.HandOver(following);  // They may come before the root that says so.
  trunk_.Follow(following);
  if (clips_) clips_.Edit().Follow(following);
}

Inbox::Retry Replica::Take(const Received& received, const Following& following) {
  if (by_poses_ && IsPlan(received.kind)) return std::nullopt;
  switch (received.kind) {
    case Kind::kRoot:
    case Kind::kRootAlone:
      return TakeRoot(received, following);
    case Kind::kControl:
      return TakeControl(received, following);
    case Kind::kBase:
      return WaitIfFailed(ClipsFollower::TakeBase(received, following), following.now_s);
    case Kind::kAction:
      return WaitIfFailed(ClipsFollower::TakeAction(received, following), following.now_s);
    case Kind::kClipFoot:
      return clips_.Edit().TakeFoot(received, following);
    case Kind::kStep:
      steps_.Take(received, following, events_);
      break;
    case Kind::kBody:
      trunk_.TakeBody(received, following);
      break;
    case Kind::kGaze:
      trunk_.TakeGaze(received, following);
      break;
    case Kind::kObstacle:
      trunk_.TakeObstacle(received, following);
      break;
    case Kind::kTumble:
      trunk_.TakeTumble(received, following);
      break;
    case Kind::kStyle:
      TakeStyle(received, following);
      break;
    case Kind::kChannel:
      TakeChannel(received, following);
      break;
    case Kind::kFlinch:
      TakeFlinch(received, following);
      break;
    case Kind::kPosture:
      TakePosture(received, following);
      break;
    case Kind::kMouth:
      TakeMouth(received, following);
      break;
    case Kind::kLeap:
      TakeLeap(received, following);
      break;
    case Kind::kPhase:
      clips_.Edit().TakePhase(received, following);
      break;
    case Kind::kEvent:
      TakeEvent(received, following);
      break;
    case Kind::kPoseKey:
    case Kind::kPose:
      poses_.Edit().Take(received, following);
      break;
    default:
      break;
  }
  return std::nullopt;
}

Inbox::Retry Replica::TakeRoot(const Received& received, const Following& following) {
  const bool alone = received.kind == Kind::kRootAlone;
  if (std::exchange(improvises_, alone) != alone) {
    SwitchWalking(alone, following);
    if (alone) steps_ = {};
    steps_.Resume(following);
  }
  return root_.Take(received, following);
}

void Replica::TakeEvent(const Received& received, const Following& following) {
  auto [serial, ago_s, event] = received.As<EventRecord>(following.unit_m);
  const Creature& creature = following.creature;
  if (event.leg >= std::ssize(creature.walker.feet) || event.arm >= std::ssize(creature.touches))
    return;
  event.time_s = received.time_s() - ago_s;
  events_.Expect({received.version.first, serial}, received.version, event);
}

Inbox::Retry Replica::WaitIfFailed(const absl::Status& status, double now_s) {
  if (status.ok()) return std::nullopt;
  if (!std::exchange(has_failed_, true)) failure_ = status;
  return now_s;
}

std::optional<Failure> Replica::TakeFailure() {
  if (failure_.ok()) return std::nullopt;
  return Failure{id, std::exchange(failure_, absl::OkStatus())};
}

void Replica::Report(double now_s, std::span<const Event> own, CreaturePose& pose,
                     std::vector<Event>& events) {
  const size_t first = events.size();
  for (const Event& event : own) {
    if (event.type == EventType::kPlant) impacts_mps_[event.leg] = event.impact_speed_mps;
    if (improvises_ && event.leg >= 0) events.push_back(event);
  }
  if (improvises_) events_.SkipStepsUntil(now_s);
  events_.TakeDue(now_s, events);
  for (auto event = events.begin() + static_cast<ptrdiff_t>(first); event != events.end();
       ++event) {
    event->creature = id;
    if (event->type == EventType::kPlant && event->leg >= 0 && event->impact_speed_mps == 0) {
      event->impact_speed_mps = impacts_mps_[event->leg];
    }
    std::rotate(std::ranges::upper_bound(events.begin() + static_cast<ptrdiff_t>(first), event,
                                         event->time_s, {}, &Event::time_s),
                event, event + 1);
  }
  if (poses_) poses_.Edit().MixInto(pose);
}

}  // namespace footfall::replication
