// Checkpoints that go to the store in one write.
#pragma once

#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "server/store/store_writer.h"
#include "server/store/world_records.h"
#include "server/worlds/served_world.h"

namespace footfall {

// A loaded world, and how its copy in the store stands.
struct TrackedWorld {
  TrackedWorld(const std::shared_ptr<ServedWorld>& its_world, WorldRecords in_store,
               uint64_t store_generation)
      : name{its_world->library().tenant(), its_world->name()},
        world(its_world),
        stored(std::move(in_store)),
        generation(store_generation) {}

  // Sets `requested`, which gives nothing if the store is up to date. False if the world has gone.
  bool Request(uint64_t store_generation);

  const WorldName name;
  const std::weak_ptr<ServedWorld> world;

  // These are under the mutex, which is taken after the world's own.
  WorldRecords stored;
  uint64_t generation = 0;  // The writer's, when `stored` was last known to be true.
  bool in_doubt = false;    // A write has failed, which the store may have applied all the same.
  bool gone = false;        // The store is no longer this copy's to write.
  std::mutex mutex;

  // Only for the rounds.
  std::future<std::optional<WorldCheckpoint>> requested;
  bool unwritable = false;  // That has been logged.
};

class CheckpointBatch {
 public:
  CheckpointBatch(StoreWriter& writer, Metrics& metrics) : writer_(&writer), metrics_(&metrics) {}

  // For what is written with the checkpoints.
  StoreChange& change() { return change_; }

  // It holds `lock`, which is that of `tracked`, until the write. A checkpoint that is older than
  // the store's is left out. A new world's rigs and clips are not in its library yet.
  absl::Status Add(std::shared_ptr<TrackedWorld> tracked, std::unique_lock<std::mutex> lock,
                   WorldCheckpoint checkpoint, LeaseAfter lease_after = LeaseAfter::kKept,
                   const Assets* new_assets = nullptr);
  size_t bytes() const { return bytes_; }

  // Leaves it empty.
  absl::Status Write();

 private:
  struct World {
    std::shared_ptr<TrackedWorld> tracked;
    std::unique_lock<std::mutex> lock;
    WorldRecords after;
    uint64_t tick = 0;
    bool leaves = false;
  };

  absl::Status AllowForLoss(TrackedWorld& tracked) const;

  StoreWriter* writer_;
  Metrics* metrics_;
  StoreChange change_;
  std::vector<Assets> assets_;
  std::vector<World> worlds_;
  size_t bytes_ = 0;
};

}  // namespace footfall
