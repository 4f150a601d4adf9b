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

  // Restores what the store holds. Without this call, nothing is kept.
  absl::Status Open(std::unique_ptr<Store> store);

  // Writes the tenant's new rigs and clips, and the named world or its end, so that a caller who is
  // then answered can rely on them. While the store is failing, that is left to the next round.
  void Keep(const std::shared_ptr<Tenant>& tenant, const std::string& world = "");

  // One round: all that has changed.
  absl::Status KeepAll();

 private:
  struct Batch {
    struct World {
      KeptWorlds::key_type name;
      KeptWorld after;  // Without records, if it has gone.
      uint64_t tick = 0;
    };

    StoreChange change;
    std::vector<World> worlds;
    size_t bytes = 0;
  };
  using TenantList = std::span<const std::shared_ptr<Tenant>>;

  absl::Status AddWorld(const std::string& tenant, const SharedWorld& world, Batch& batch);
  void AddRemoval(const KeptWorlds::key_type& name, Batch& batch);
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
  KeptWorlds worlds_;
  std::map<std::string, std::set<RecordKey>>
      unwritten_;  // Each tenant's rigs and clips that have come or gone.
  bool failing_ = false;
};

}  // namespace footfall
