// What the store holds under one world's name, and the change that brings that up to date.
#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <span>

#include "server/store/store.h"
#include "server/worlds/initial_state.h"
#include "server/worlds/library.h"

namespace footfall {

struct WorldRecords {
  void AddKeys(std::span<const RecordKey> found);

  std::set<RecordKey> keys;  // All that it may have, which includes those of a write that failed.
  uint64_t next_number = 1;

  // Of its newest sound checkpoint.
  uint64_t revision = 0;
  uint64_t checkpoint_number = 0;
  uint64_t ground_number = 0;
  std::weak_ptr<const HostedGround> ground;
};

// Adds a checkpoint to `change`, and gives what the store holds once that is written. The one
// before stays, with its ground, in case this one is damaged. After an error, `change` is as it
// was.
absl::StatusOr<WorldRecords> AddCheckpoint(const WorldName& name, const WorldRecords& before,
                                           WorldCheckpoint checkpoint, const Assets& uses,
                                           StoreChange& change);

}  // namespace footfall
