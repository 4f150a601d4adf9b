// Where worlds are: loaded here, in the store, or with another node. Every world comes and goes
// through it. Safe on any thread.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/store/checkpointer.h"
#include "server/store/name_locks.h"

namespace footfall {

// How long a server that stops waits for ticks that are under way.
inline constexpr std::chrono::seconds kLastTickPatience{5};

struct WorldLocation {
  // An error unless it is loaded here.
  absl::StatusOr<SharedWorld> world = absl::NotFoundError("the call names no world");
  std::string owner;  // The id of another node, if that has it.
};

class WorldLocator {
 public:
  WorldLocator(Tenants& tenants, Checkpointer& checkpointer, Host& host)
      : tenants_(tenants), checkpointer_(checkpointer), host_(host) {}
  virtual ~WorldLocator() = default;

  Checkpointer& checkpointer() const { return checkpointer_; }

  // Before the server listens, and once it does.
  virtual absl::Status OpenStore() = 0;
  virtual absl::Status Join(const std::string& /*address*/) { return absl::OkStatus(); }

  // It loads a world that is only in the store.
  absl::StatusOr<WorldLocation> Find(Tenant& tenant, const std::string& world);

  // Adds the world and `assets` to the tenant's, or nothing.
  absl::StatusOr<SharedWorld> Create(Tenant& tenant, const std::string& world, InitialState initial,
                                     const Assets& assets = {});
  absl::Status Destroy(Tenant& tenant, const std::string& world);
  absl::StatusOr<std::vector<v1::WorldInfo>> List(Tenant& tenant);  // By name.

  // Each gives whether it did so. A world that is in use again is left alone.
  bool UnloadIfIdle(Tenant& tenant, const std::string& world, HostClock::duration idle);
  bool DestroyIfIdle(Tenant& tenant, const std::string& world, HostClock::duration idle);
  bool DestroyIfUnloaded(Tenant& tenant, const std::string& world);

  // For a store that nodes share: tells it what is in use, which every node must, since another may
  // have it drop the rigs and clips that have been unused everywhere for `idle`.
  virtual void ExpireSharedAssets(const std::set<RecordKey>& /*in_use*/,
                                  std::optional<std::chrono::seconds> /*idle*/) {}

  // After each round of checkpoints.
  virtual void EndUnusedLeases() {}

  // From now on it takes a world only for a caller.
  virtual void StopAdopting() {}

  // Stops and closes every world. An error means that the store lacks their last ticks.
  virtual absl::Status Leave(const absl::Status& reason) = 0;

 protected:
  // These are called with the world's name locked.
  virtual absl::StatusOr<WorldLocation> Locate(Tenant& tenant, const WorldName& name) = 0;
  virtual absl::StatusOr<SharedWorld> Add(Tenant& tenant, const WorldName& name,
                                          InitialState initial, const Assets& assets) = 0;
  virtual absl::Status Remove(Tenant& tenant, const WorldName& name) = 0;
  virtual void NoteUnloaded(const WorldName& name, v1::WorldInfo info) = 0;
  virtual bool IsUnloaded(const WorldName& name) = 0;

  // It may leave out those that are loaded here.
  virtual absl::StatusOr<std::vector<v1::WorldInfo>> ListStored(const std::string& tenant) = 0;

  Tenants& tenants_;
  Checkpointer& checkpointer_;
  Host& host_;
  NameLocks names_;
};

}  // namespace footfall
