#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/worlds/served_world.h"

namespace footfall {

using SharedWorld = std::shared_ptr<ServedWorld>;

absl::Status WorldExists(const std::string& name);
absl::Status NoSuchWorld(const std::string& tenant, const std::string& name);

// One tenant's loaded worlds, by name. Safe on any thread, and never waits for a tick.
class WorldDirectory {
 public:
  WorldDirectory(std::string tenant, WorldResources resources)
      : tenant_(std::move(tenant)), resources_(resources) {}

  // The world can be found only once `commit` has succeeded. One thread at a time may use a name.
  absl::StatusOr<SharedWorld> Create(const std::string& name, InitialState initial,
                                     Admission admission,
                                     absl::FunctionRef<absl::Status(const SharedWorld&)> commit);
  absl::Status CheckRoomFor(const std::string& name) const;  // As `Create` would, for now.

  // A world's size is known only once it is loaded, so this asks only for some room.
  absl::Status CheckRoomToLoad() const;

  absl::StatusOr<SharedWorld> Find(const std::string& name);  // It counts as a use.
  std::vector<SharedWorld> List() const;                      // By name.
  bool Contains(const std::string& name) const;
  bool empty() const;

  // If it is here. Its calls end with `reason`.
  void Remove(const std::string& name, const absl::Status& reason);

  // Frees what has been removed, and names the worlds that no call holds or has used since then.
  std::vector<std::string> Sweep(HostClock::time_point unused_since);
  SharedWorld FindIdle(const std::string& name, HostClock::time_point unused_since);  // Or null.

 private:
  struct Entry {
    bool IsIdle(HostClock::time_point unused_since);

    SharedWorld world;
    HostClock::time_point used = HostClock::now();
  };

  absl::Status CheckSettings(const WorldSettings& settings, Admission admission) const;

  const std::string tenant_;
  const WorldResources resources_;
  mutable std::mutex mutex_;
  std::map<std::string, Entry> worlds_;
  std::vector<SharedWorld> closing_;  // Whoever let go of one last would wait for its tick.
};

}  // namespace footfall
