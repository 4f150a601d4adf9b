// Turns a store's records back into rigs, clips and worlds. A damaged record is logged and skipped.
#pragma once

#include <optional>

#include "server/store/world_records.h"
#include "server/worlds/library.h"

namespace footfall {

// Of a rig or a clip.
absl::Status RestoreIntoLibrary(Store& store, const RecordKey& key, Library& library);

// Loads rigs and clips when a library first needs them.
class StoreAssetLoader final : public AssetLoader {
 public:
  explicit StoreAssetLoader(Store& store) : store_(store) {}

  absl::Status LoadRig(uint64_t id, Library& library) override;
  absl::Status LoadClip(uint64_t id, Library& library) override;

 private:
  Store& store_;
};

struct LoadedCheckpoint {
  InitialState initial;
  WorldRecords stored;
};

// From the newest checkpoint that is sound, or else DATA_LOSS. Nothing if the store has no such
// world. One that was `handed_over` has lost no tick since its newest.
absl::StatusOr<std::optional<LoadedCheckpoint>> ReadWorld(Store& store, const WorldName& name,
                                                          bool handed_over, Library& library,
                                                          Host& host);

absl::StatusOr<store::v1::UnloadedWorld> ReadUnloadedWorld(Store& store, const RecordKey& key);

void ReportDamage(const RecordKey& key, const absl::Status& status, Metrics& metrics);

}  // namespace footfall
