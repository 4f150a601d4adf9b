// Where records outlast the server. One thread at a time may use a store.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace footfall {

inline constexpr int kStoreFormat = 1;

// Each may need those before it. The numbers are stored.
enum class RecordKind : uint8_t { kRig = 1, kClip = 2, kGround = 3, kCheckpoint = 4 };

struct RecordKey {
  std::string tenant;
  RecordKind kind = RecordKind::kRig;
  std::string world;    // Empty for a rig or a clip.
  uint64_t number = 0;  // The id of a rig or a clip. Otherwise it rises with each checkpoint.

  auto operator<=>(const RecordKey&) const = default;
};

// No key is in both lists.
struct StoreChange {
  std::vector<std::pair<RecordKey, std::string>> puts;
  std::vector<RecordKey> removals;
};

class Store {
 public:
  virtual ~Store() = default;

  // All or nothing, and on the disk once it returns.
  virtual absl::Status Write(const StoreChange& change) = 0;

  virtual absl::StatusOr<std::vector<RecordKey>> List() = 0;
  virtual absl::StatusOr<std::string> Read(const RecordKey& key) = 0;
};

// Makes the folder and the store if there is none, and locks it against other servers.
absl::StatusOr<std::unique_ptr<Store>> OpenSqliteStore(const std::string& folder);

}  // namespace footfall
