// Brings the store up to date with what the server holds. Safe on any thread.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/hosting/tenants.h"
#include "server/keeping/kept_world.h"

namespace footfall {

class Keeper {
 public:
  Keeper(Tenants& tenants, Host& host) : tenants_(tenants), host_(host) {}

  // Restores what the store holds. Without this call or the next, nothing is kept.
  absl::Status Open(std::unique_ptr<Store> store);

  // For a node of a fleet, whose worlds come by `Take` and go by `HandOver`.
  void Share(std::unique_ptr<Store> store);

  // Writes the tenant's new rigs and clips, and the named world or its end, so that a caller who is
  // then answered can rely on them. If the store fails, that is left to the next round. Only in a
  // fleet is it then an error, since the caller's next call may reach another node.
  absl::Status Keep(const std::shared_ptr<Tenant>& tenant, const std::string& world = "");

  // That, for a change to this very world: in a fleet, it may have left the node meanwhile.
  absl::Status KeepWorld(const std::shared_ptr<Tenant>& tenant, const ServedWorld& world);

  // Starts a world from the shared store, if that has it. It does not wait for a round.
  // DATA_LOSS means that no checkpoint is sound.
  absl::Status Take(Tenant& tenant, const std::string& world, std::shared_ptr<const Lease> lease,
                    bool handed_over);

  // Writes a world that has been stopped, and releases its lease in the same step.
  absl::Status HandOver(const std::shared_ptr<Tenant>& tenant, const SharedWorld& world);

  // One round: all that has changed.
  absl::Status KeepAll();

 private:
  struct Batch {
    struct World {
      WorldName name;
      KeptWorld after;  // Without records, if it has gone.
      uint64_t tick = 0;
    };

    StoreChange change;
    std::vector<World> worlds;
    size_t bytes = 0;
  };
  using TenantList = std::span<const std::shared_ptr<Tenant>>;

  absl::Status AddWorld(const std::string& tenant, const SharedWorld& world, Batch& batch,
                        bool last = false);
  void NoteArrivals();
  void AddRemoval(const WorldName& name, Batch& batch);
  absl::Status RemoveGoneWorlds(TenantList tenants);
  absl::Status WriteWorlds(TenantList tenants, size_t batch_bytes);
  void AddLibrary(Tenant& tenant, Batch& batch);
  absl::Status Commit(Batch batch, TenantList tenants);
  void Report(const absl::Status& status);

  Tenants& tenants_;
  Host& host_;
  Metrics& metrics_ = host_.metrics;
  std::mutex mutex_;  // Taken before a world's.
  std::unique_ptr<Store> store_;
  bool shared_ = false;
  KeptWorlds worlds_;
  // Each tenant's rigs and clips that have come or gone.
  std::map<std::string, std::set<RecordKey>> unwritten_;
  bool failing_ = false;

  std::mutex arrivals_mutex_;  // Held from before a taken world can be found until it is in here.
  KeptWorlds arrivals_;
};

}  // namespace footfall
