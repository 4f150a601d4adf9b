// Takes idle worlds, rigs and clips out of memory. The store keeps them, unless a flag has them
// expire. For the thread that writes the rounds, since a world that a round holds seems to be in
// use.
#pragma once

#include <chrono>
#include <optional>
#include <set>

#include "server/store/world_locator.h"

namespace footfall {

class IdleSweeper {
 public:
  IdleSweeper(Tenants& tenants, WorldLocator& locator, StoreWriter& writer, Host& host);

  void Sweep();

 private:
  using Duration = std::chrono::seconds;

  void SweepWorlds(Tenant& tenant);
  void SweepStore();

  // Destroys those that have expired, and gives the rigs and clips that the others need. An error
  // means that those are not all known.
  absl::StatusOr<std::set<RecordKey>> SweepUnloadedWorlds();
  void NoteExpired(const Tenant& tenant, const std::string& world);

  Tenants& tenants_;
  WorldLocator& locator_;
  StoreWriter& writer_;
  Host& host_;
  const Duration unload_after_;
  const std::optional<Duration> worlds_expire_after_;
  const std::optional<Duration> assets_expire_after_;
  HostClock::time_point next_store_sweep_;
};

}  // namespace footfall
