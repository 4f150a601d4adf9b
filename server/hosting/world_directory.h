#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/hosting/served_world.h"

namespace footfall {

using SharedWorld = std::shared_ptr<ServedWorld>;

absl::Status WorldExists(const std::string& name);

// One tenant's worlds, by name. Safe on any thread, and never waits for a tick while locked.
class WorldDirectory {
 public:
  WorldDirectory(std::string tenant, WorldResources resources)
      : tenant_(std::move(tenant)), resources_(resources) {}

  absl::StatusOr<SharedWorld> Create(const std::string& name, WorldSeed seed,
                                     Admission admission = Admission::kWithinLimits);
  absl::Status CheckRoomFor(const std::string& name) const;   // As `Create` would, for now.
  absl::StatusOr<SharedWorld> Find(const std::string& name);  // It counts as a use.
  std::vector<SharedWorld> List() const;                      // By name.
  bool Contains(const std::string& name) const;
  absl::Status Destroy(const std::string& name);

  // Gives up a world that lives on elsewhere, if it is here. Its calls end with `reason`.
  void Evict(const std::string& name, const absl::Status& reason);

  // Destroys those that no call holds, and that have not been used since then. Gives their names.
  std::vector<std::string> Expire(HostClock::time_point unused_since);

 private:
  struct Entry {
    SharedWorld world;
    HostClock::time_point used = HostClock::now();
  };

  SharedWorld Remove(const std::string& name);  // Null if there is none.
  absl::Status CheckSettings(const WorldSettings& settings, Admission admission) const;
  absl::Status CheckNameIsFree(const std::string& name) const;

  const std::string tenant_;
  const WorldResources resources_;
  mutable std::mutex mutex_;
  std::map<std::string, Entry> worlds_;
};

}  // namespace footfall
