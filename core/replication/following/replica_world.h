// The creatures and platforms that a follower has been sent, and the world in which it poses them.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "core/replication/following/playback_clock.h"
#include "core/replication/following/replica.h"
#include "core/simulation/state.h"
#include "core/world/world.h"

namespace footfall::replication {

class ReplicaWorld {
 public:
  explicit ReplicaWorld(bool by_poses) : by_poses_(by_poses) {}

  void Add(const WireRecord& record, const Packet& packet);

  // Runs those stages of `World::Step` that need neither ground nor decisions.
  void Step(double now_s, const PlaybackClock::Advance& advance, const AssetRegistry& assets,
            ParallelFor parallel_for, TickOutputs& outputs);

  std::span<const Platform> platforms() const { return world_.platforms.all(); }

 private:
  struct Handle {
    std::shared_ptr<Replica> creature;
    Stamp gone = -1;
  };

  struct KnownPlatform {
    Stamp heard = 0;
    PlatformFollower follower;
    double gone_s = std::numeric_limits<double>::infinity();
  };

  void MovePlatforms(double now_s);
  void ListArrivals(double now_s, const AssetRegistry& assets, std::vector<Failure>& failures);
  void Report(double now_s, TickOutputs& outputs);

  const bool by_poses_;
  WorldState world_ = {SupportedInstructionSets().front()};
  TickInputs inputs_;
  std::unordered_map<uint32_t, Handle> handles_;
  std::map<uint32_t, KnownPlatform> platforms_;  // By handle.
  std::vector<std::shared_ptr<Replica>> waiting_;
  std::vector<std::shared_ptr<Replica>> shown_;  // Ordered by id.
  double next_gone_s_ = std::numeric_limits<double>::infinity();
  std::vector<Event> events_;
};

}  // namespace footfall::replication
