// The one way to change the store. It writes each rig and clip before whatever uses it, and reports
// whether the store works. Without a store, every write succeeds. Safe on any thread.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <vector>

#include "server/store/store.h"
#include "server/worlds/library.h"

namespace footfall {

std::vector<RecordKey> KeysOf(const std::string& tenant, const Library::Ids& ids);

// Whether that error of a write is the store's own, and not one world's.
bool IsStoreFault(const absl::Status& status);

// What a caller is told of a write that failed.
absl::Status RefusalFor(const absl::Status& write);

class StoreWriter {
 public:
  explicit StoreWriter(Host& host) : host_(host) {}

  // Before any other call.
  void Open(std::unique_ptr<Store> store);
  Store* store() const { return store_.get(); }  // Null if nothing is kept.

  // Adds those of `assets` that the store is not known to have.
  absl::Status Write(StoreChange change, std::span<const Assets> assets = {});
  absl::Status RemoveWorld(const WorldName& name, uint64_t lease_epoch);

  // Writes new rigs and clips, and then lets the library have them.
  absl::Status Register(Library& library, const Assets& assets);
  void NoteStored(const RecordKey& key);

  // Drops the library's unused rigs and clips, and removes from the store those that `expires`
  // picks. Gives how many it dropped.
  size_t DropUnused(Library& library, HostClock::time_point unused_since,
                    absl::FunctionRef<bool(const RecordKey&)> expires);

  // It rises whenever the store may have lost writes. All from before is then to be written again.
  uint64_t generation() const { return generation_; }
  void SuspectLoss();

  // Tries the store, and reports that or else the fault of the last round of checkpoints.
  absl::Status CheckHealth(const absl::Status& last_round);

 private:
  absl::Status Noted(absl::Status write);
  void Report(const absl::Status& status);

  Host& host_;
  std::unique_ptr<Store> store_;
  std::atomic<uint64_t> generation_ = 0;

  std::mutex write_mutex_;  // Never held while waiting for a world.
  std::set<RecordKey> stored_assets_;
  uint64_t assets_generation_ = 0;

  std::mutex report_mutex_;
  absl::StatusCode reported_ = absl::StatusCode::kOk;
};

}  // namespace footfall
