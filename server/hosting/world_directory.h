#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/hosting/served_world.h"

namespace footfall {

// Every tenant's worlds, by name. Safe on any thread, and never waits for a tick while locked.
class WorldDirectory {
 public:
  WorldDirectory(int max_worlds, WorldResources resources)
      : max_worlds_(max_worlds), resources_(resources) {}

  absl::StatusOr<std::shared_ptr<ServedWorld>> Create(const WorldKey& key,
                                                      const WorldSettings& settings,
                                                      Session session = {});
  absl::Status CheckRoomFor(const WorldKey& key) const;  // As `Create` would, for now.
  absl::StatusOr<std::shared_ptr<ServedWorld>> Find(const WorldKey& key) const;
  std::vector<std::shared_ptr<ServedWorld>> List(const std::string& tenant) const;  // By name.
  absl::Status Destroy(const WorldKey& key);
  void DestroyAll();

 private:
  using Worlds = std::map<WorldKey, std::shared_ptr<ServedWorld>>;

  absl::Status CheckRoomLocked(const WorldKey& key) const;

  const size_t max_worlds_;
  const WorldResources resources_;
  mutable std::mutex mutex_;
  Worlds worlds_;
};

}  // namespace footfall
