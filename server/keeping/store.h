// Where records outlast the server. A store that nodes share is safe on any thread, and one
// that a server has to itself needs one thread at a time.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace footfall {

inline constexpr int kStoreFormat = 1;

// Each may need those before it. The numbers are stored.
enum class RecordKind : uint8_t { kRig = 1, kClip = 2, kGround = 3, kCheckpoint = 4 };

struct WorldName {
  std::string tenant;
  std::string world;

  auto operator<=>(const WorldName&) const = default;
};

struct RecordKey {
  std::string tenant;
  RecordKind kind = RecordKind::kRig;
  std::string world;    // Empty for a rig or a clip.
  uint64_t number = 0;  // The id of a rig or a clip. Otherwise it rises with each checkpoint.

  auto operator<=>(const RecordKey&) const = default;
};

// In a shared store, a change to a world needs its lease.
struct Fence {
  WorldName name;
  uint64_t epoch = 0;
  std::string summary;   // Its WorldInfo, for other nodes to list.
  bool release = false;  // The lease ends with this change, and any node may take the world.
};

// No key is in both lists.
struct StoreChange {
  std::vector<std::pair<RecordKey, std::string>> puts;
  std::vector<RecordKey> removals;
  std::vector<Fence> fences;
};

class Store {
 public:
  virtual ~Store() = default;

  // All or nothing, and on the disk once it returns. ABORTED if a fence has a stale epoch.
  virtual absl::Status Write(const StoreChange& change) = 0;

  // The keys of one world's records, or of all.
  virtual absl::StatusOr<std::vector<RecordKey>> List(const std::optional<WorldName>& of) = 0;
  virtual absl::StatusOr<std::string> Read(const RecordKey& key) = 0;
};

// Makes the folder and the store if there is none, and locks it against other servers.
absl::StatusOr<std::unique_ptr<Store>> OpenSqliteStore(const std::string& folder);

}  // namespace footfall
