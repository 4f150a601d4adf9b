// Where records outlast the server. Safe on any thread.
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
enum class RecordKind : uint8_t {
  kUnloaded = 0,
  kRig = 1,
  kClip = 2,
  kGround = 3,
  kCheckpoint = 4
};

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

// What becomes of a world's lease with a change.
enum class LeaseAfter : uint8_t {
  kKept,
  kHandedOver,  // Any node takes the world.
  kEnded,       // A node takes it only for a caller.
};

// In a shared store, a change to a world needs its lease.
struct Fence {
  WorldName name;
  uint64_t epoch = 0;
  std::string summary;  // Its WorldInfo, for other nodes to list.
  LeaseAfter lease_after = LeaseAfter::kKept;
};

// No key is in both lists.
struct StoreChange {
  std::vector<std::pair<RecordKey, std::string>> puts;
  std::vector<RecordKey> removals;
  std::vector<Fence> fences;
  bool needs_room = false;  // It adds a world, ground, a rig or a clip, which a full store refuses.
};

class Store {
 public:
  virtual ~Store() = default;

  // All or nothing, and on the disk once it returns. ABORTED if a fence has a stale epoch,
  // OUT_OF_RANGE if a record is too large, and RESOURCE_EXHAUSTED if the store is full.
  virtual absl::Status Write(const StoreChange& change) = 0;

  // With all its records, and in a shared store its lease. The errors are the same.
  virtual absl::Status RemoveWorld(const WorldName& name, uint64_t lease_epoch) = 0;

  // What a small write that needs room would give. It is cheap while the store works.
  virtual absl::Status CheckWritable() = 0;

  // The keys of one world's records, or of all.
  virtual absl::StatusOr<std::vector<RecordKey>> List(const std::optional<WorldName>& of) = 0;
  virtual absl::StatusOr<std::string> Read(const RecordKey& key) = 0;
};

// Makes the folder and the store if there is none, and locks it against other servers.
absl::StatusOr<std::unique_ptr<Store>> OpenSqliteStore(const std::string& folder);

}  // namespace footfall
