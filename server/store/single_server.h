// The worlds of a server that is in no fleet, with an SQLite store or with none.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "server/store/restore.h"
#include "server/store/world_locator.h"

namespace footfall {

class SingleServer final : public WorldLocator {
 public:
  using WorldLocator::WorldLocator;

  // Loads all that the store holds, apart from worlds that were idle.
  absl::Status OpenStore() override;
  absl::Status Leave(const absl::Status& reason) override;

 private:
  absl::StatusOr<WorldLocation> Locate(Tenant& tenant, const WorldName& name) override;
  absl::StatusOr<SharedWorld> Add(Tenant& tenant, const WorldName& name, InitialState initial,
                                  const Assets& assets) override;
  absl::Status Remove(Tenant& tenant, const WorldName& name) override;
  void NoteUnloaded(const WorldName& name, v1::WorldInfo info) override;
  bool IsUnloaded(const WorldName& name) override { return Unloaded(name).has_value(); }
  absl::StatusOr<std::vector<v1::WorldInfo>> ListStored(const std::string& tenant) override;

  absl::Status Restore(Store& store, const RecordKey& key);
  absl::Status Load(Tenant& tenant, const WorldName& name);

  // Nothing unless the world is only in the store. DATA_LOSS if it cannot be read.
  std::optional<absl::Status> Unloaded(const WorldName& name);

  std::optional<StoreAssetLoader> asset_loader_;
  std::mutex mutex_;
  std::map<WorldName, absl::StatusOr<v1::WorldInfo>> unloaded_;
};

}  // namespace footfall
