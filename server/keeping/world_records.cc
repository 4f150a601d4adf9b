#include "server/keeping/world_records.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/status_macros.h"
#include "server/keeping/records.h"

namespace footfall {

void WorldRecords::AddKeys(std::span<const RecordKey> found) {
  for (const RecordKey& key : found) {
    keys.insert(key);
    next_number = std::max(next_number, key.number + 1);
  }
}

absl::StatusOr<WorldRecords> AddCheckpoint(const WorldName& name, const WorldRecords& before,
                                           WorldCheckpoint checkpoint, const Assets& uses,
                                           StoreChange& change) {
  const auto key = [&](RecordKind kind, uint64_t number) {
    return RecordKey{name.tenant, kind, name.world, number};
  };
  const uint64_t number = before.next_number;
  const std::shared_ptr<const HostedGround> ground = checkpoint.uses.ground;
  WorldRecords after = {.next_number = number + 1,
                        .revision = checkpoint.revision,
                        .checkpoint_number = number,
                        .ground = ground};
  if (ground) after.ground_number = ground == before.ground.lock() ? before.ground_number : number;
  for (const WorldRecords* stored : {&before, &std::as_const(after)}) {
    if (stored->checkpoint_number != 0)
      after.keys.insert(key(RecordKind::kCheckpoint, stored->checkpoint_number));
    if (stored->ground_number != 0)
      after.keys.insert(key(RecordKind::kGround, stored->ground_number));
  }

  const std::optional<store::v1::UnloadedWorld> unloaded = std::move(checkpoint.unloaded);
  FOOTFALL_ASSIGN_OR_RETURN(std::string bytes,
                            RecordOf(std::move(checkpoint), uses, after.ground_number));
  change.puts.emplace_back(key(RecordKind::kCheckpoint, number), std::move(bytes));
  if (after.ground_number == number)
    change.puts.emplace_back(key(RecordKind::kGround, number), RecordOf(*ground));
  if (unloaded) {
    after.keys.insert(key(RecordKind::kUnloaded, 0));
    change.puts.emplace_back(key(RecordKind::kUnloaded, 0), RecordOf(*unloaded));
  }
  std::ranges::set_difference(before.keys, after.keys, std::back_inserter(change.removals));
  return after;
}

}  // namespace footfall
