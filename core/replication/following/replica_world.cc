#include "core/replication/following/replica_world.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "core/prefetch.h"
#include "core/simulation/checks/check_ahead.h"
#include "core/simulation/tick/gather_sights.h"
#include "core/simulation/tick/tick.h"

namespace footfall::replication {
namespace {

CreatureId IdOf(const std::shared_ptr<Replica>& replica) { return replica->id; }

}  // namespace

void ReplicaWorld::Add(const WireRecord& record, const Packet& packet) {
  Handle& handle = handles_[record.handle];
  if (record.kind == Kind::kGone) {
    const double gone_s = TimeOf(record.stamp);
    if (const auto platform = platforms_.find(record.handle); platform != platforms_.end()) {
      platform->second.gone_s = gone_s;
    }
    if (handle.creature) handle.creature->gone_s = gone_s;
    next_gone_s_ = std::min(next_gone_s_, gone_s);
    handle = {.gone = record.stamp};
    return;
  }
  if (handle.gone >= 0) {
    if (packet.stamp < handle.gone + kHandleRest) return;
    handle = {};
    platforms_.erase(record.handle);
  }
  if (record.kind == Kind::kPlatform) {
    if (platforms_.size() >= size_t{2} * kMaxPlatforms && !platforms_.contains(record.handle))
      return;
    KnownPlatform& platform =
        platforms_.try_emplace(record.handle, KnownPlatform{packet.stamp}).first->second;
    return platform.follower.inbox.Add(record, packet.header.number);
  }
  if (!handle.creature) {
    if (waiting_.size() >= kMaxCreatures) return;
    handle.creature = waiting_.emplace_back(std::make_shared<Replica>(packet.stamp, by_poses_));
  }
  handle.creature->inbox.Add(record, packet.header.number);
}

// A platform that has come back into view may be known twice, if the news that it left was lost.
void ReplicaWorld::MovePlatforms(double now_s) {
  inputs_.platforms.clear();
  inputs_.removed_platforms.clear();
  std::erase_if(platforms_, [&](const auto& entry) { return entry.second.gone_s <= now_s; });
  std::vector<std::pair<Stamp, Platform>> moved;
  for (auto& [handle, known] : platforms_) {
    const std::optional<Platform> platform =
        known.follower.Move(now_s, static_cast<float>(inputs_.dt_s));
    if (platform && CheckPlatform(*platform).ok()) moved.emplace_back(known.heard, *platform);
  }
  std::ranges::sort(moved, {}, [](const auto& of) { return std::pair(of.second.id, -of.first); });
  for (const auto& [heard, platform] : moved) {
    if (inputs_.platforms.empty() || inputs_.platforms.back().id != platform.id) {
      inputs_.platforms.push_back(platform);
    }
  }
  for (const Platform& platform : world_.platforms.all()) {
    if (!std::ranges::binary_search(inputs_.platforms, platform.id, {}, &Platform::id)) {
      inputs_.removed_platforms.push_back(platform.id);
    }
  }
}

// So may a creature, and then the later one takes the place of the earlier.
void ReplicaWorld::ListArrivals(double now_s, const AssetRegistry& assets,
                                std::vector<Failure>& failures) {
  inputs_.spawns.clear();
  inputs_.despawns.clear();
  std::map<CreatureId, std::pair<std::shared_ptr<Replica>, Spawn>> arrivals;
  std::erase_if(waiting_, [&](const std::shared_ptr<Replica>& replica) {
    if (replica->gone_s <= now_s) return true;
    const std::optional<Spawn> spawn = replica->Appearance(now_s, world_.platforms, assets);
    if (const std::optional<Failure> failure = replica->TakeFailure()) failures.push_back(*failure);
    if (!spawn) return false;
    const auto old = std::ranges::lower_bound(shown_, replica->id, {}, IdOf);
    if (old != shown_.end() && IdOf(*old) == replica->id) {
      if ((*old)->heard > replica->heard) return true;
      next_gone_s_ = (*old)->gone_s = now_s;
    }
    auto& arrival = arrivals[replica->id];
    if (!arrival.first || arrival.first->heard < replica->heard) arrival = {replica, *spawn};
    return true;
  });
  if (next_gone_s_ > now_s && arrivals.empty()) return;

  std::erase_if(shown_, [&](const std::shared_ptr<Replica>& replica) {
    if (replica->gone_s <= now_s) inputs_.despawns.push_back(replica->id);
    return replica->gone_s <= now_s;
  });
  for (const auto& [id, arrival] : arrivals) {
    shown_.push_back(arrival.first);
    inputs_.spawns.push_back(arrival.second);
  }
  std::ranges::sort(shown_, {}, IdOf);
  next_gone_s_ = std::numeric_limits<double>::infinity();
  for (const auto& replica : shown_) next_gone_s_ = std::min(next_gone_s_, replica->gone_s);
}

void ReplicaWorld::Step(double now_s, const PlaybackClock::Advance& advance,
                        const AssetRegistry& assets, ParallelFor parallel_for,
                        TickOutputs& outputs) {
  const StageWatch unwatched;
  const TickContext tick = {world_, inputs_, outputs, parallel_for, unwatched};
  std::vector<Failure> failures;
  inputs_.dt_s = advance.dt_s;
  world_.time_s = now_s - advance.dt_s;
  MovePlatforms(now_s);
  ListArrivals(now_s, assets, failures);
  ApplyWorldInputs(tick);
  if (!outputs.failures.empty()) {
    std::erase_if(shown_,
                  [&](const auto& replica) { return world_.store.Find(replica->id) == nullptr; });
  }
  outputs.failures.insert(outputs.failures.end(), failures.begin(), failures.end());

  std::atomic<bool> any_improvises = false;  // Only those look about by themselves.
  tick.ForEachBatch(TickStage::kInputs, [&](CreatureBatch& batch, const CreatureBatch* next) {
    for (size_t lane = 0; lane < batch.creatures.size(); ++lane) {
      if (next != nullptr && lane < next->creatures.size()) {
        const Creature& later = next->creatures[lane];
        PrefetchBetween(later, later.walker.airborne);
        PrefetchEach(later.body.leg_m, later.body.beat_s, later.gaze.head_m,
                     later.gaze.attention.focus, later.gaze_settings.range_m,
                     *shown_[next->ranks[lane]]);
      }
      if (lane + 2 < batch.creatures.size()) {
        PrefetchEach(*batch.creatures[lane + 2].given_plans);
        shown_[batch.ranks[lane + 2]]->PrefetchDue(now_s);
      }
      Creature& creature = batch.creatures[lane];
      creature.cut |= advance.jumps;
      shown_[batch.ranks[lane]]->Feed({creature, world_.platforms, assets, now_s,
                                       static_cast<float>(advance.dt_s),
                                       UnitOf(creature.body.leg_m), advance.lacks_packets});
      if (creature.given_plans->improvises) any_improvises.store(true, std::memory_order_relaxed);
    }
    TakeSummaries(batch);
  });
  world_.store.GroupByDetail();
  if (any_improvises) GatherSights(tick);
  AnimateBatches(tick);
  GatherOutputs(tick);
  Report(now_s, outputs);
}

void ReplicaWorld::Report(double now_s, TickOutputs& outputs) {
  events_.clear();
  auto own = outputs.events.begin();
  for (size_t rank = 0; rank < shown_.size(); ++rank) {
    if (rank + kBlockSize < shown_.size()) shown_[rank + kBlockSize]->PrefetchForReport();
    Replica& replica = *shown_[rank];
    const auto from = own;
    while (own != outputs.events.end() && own->creature == replica.id) ++own;
    replica.Report(now_s, {from, own}, outputs.poses[rank], events_);
    if (const std::optional<Failure> failure = replica.TakeFailure())
      outputs.failures.push_back(*failure);
  }
  outputs.events.swap(events_);
  outputs.probes.clear();
  outputs.root_motions.clear();
}

}  // namespace footfall::replication
