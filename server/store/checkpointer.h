// Keeps the store's copy of each loaded world up to date. A change that a caller is told of is
// written first, and is not made if that fails. Ticks are written in rounds, which wait for no
// world. Safe on any thread, apart from the rounds.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "server/store/checkpoint_batch.h"
#include "server/worlds/tenants.h"

namespace footfall {

class Checkpointer {
 public:
  Checkpointer(StoreWriter& writer, Tenants& tenants, Host& host)
      : writer_(writer), tenants_(tenants), host_(host) {}

  StoreWriter& writer() const { return writer_; }

  absl::StatusOr<v1::WorldInfo> Claim(ServedWorld& world);
  absl::Status SetGround(ServedWorld& world, std::shared_ptr<const HostedGround> ground,
                         GroundCharge charge);

  // The next five are for the holder of the world's name lock.

  // Adds the world and `assets` to the tenant's, or nothing.
  absl::StatusOr<SharedWorld> Create(Tenant& tenant, const std::string& name, InitialState initial,
                                     const Assets& assets);

  // Starts a world from the store, if that has it. DATA_LOSS means that no checkpoint is sound. One
  // that was `handed_over` has lost no tick since its newest.
  absl::Status Load(Tenant& tenant, const std::string& name, std::shared_ptr<const Lease> lease,
                    bool handed_over);

  // Whether it is loaded or not.
  absl::Status Destroy(Tenant& tenant, const std::string& name, uint64_t lease_epoch);

  // Leaves an idle world to the store, and describes it. Its lease ends in the same step.
  absl::StatusOr<v1::WorldInfo> Unload(Tenant& tenant, ServedWorld& world, double idle_s);

  // Writes a world that has stopped, and releases its lease in the same step.
  absl::Status HandOver(ServedWorld& world);

  // One thread at a time may call the rest. A round writes every world that has changed. One that
  // is in a long tick is written by the first round after that.
  absl::Status WriteRound();

  // Whether a write has failed, or may have been lost, since the last round that succeeded.
  bool owes_writes() const { return owes_writes_ || written_generation_ != writer_.generation(); }

  // For worlds that have been stopped. DEADLINE_EXCEEDED means that one is still in a tick.
  absl::Status WriteLastRound(HostClock::time_point deadline);

 private:
  void Track(const std::shared_ptr<TrackedWorld>& tracked);
  std::shared_ptr<TrackedWorld> Tracked(const WorldName& name);  // Null if it is not.
  std::vector<std::shared_ptr<TrackedWorld>> AllTracked();

  absl::Status WriteNow(ServedWorld& world, WorldCheckpoint checkpoint, CheckpointBatch batch,
                        LeaseAfter lease_after = LeaseAfter::kKept);
  absl::Status WriteAssetsAgain();
  absl::Status WriteWorlds(size_t batch_bytes);
  absl::Status AddRequested(const std::shared_ptr<TrackedWorld>& tracked, CheckpointBatch& batch);

  StoreWriter& writer_;
  Tenants& tenants_;
  Host& host_;

  std::mutex mutex_;  // Only for the map.
  std::map<WorldName, std::shared_ptr<TrackedWorld>> tracked_;
  std::atomic<bool> owes_writes_ = false;

  // Only for the rounds.
  uint64_t written_generation_ = 0;
  std::optional<WorldName> lagging_;  // A world that the last round could not bring up to date.
};

}  // namespace footfall
