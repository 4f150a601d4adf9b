#include "server/store/world_records.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/status_macros.h"
#include "server/store/records.h"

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
  // A claim is its own fallback, since the checkpoint before would give its epoch again.
  const bool twice = checkpoint.claims;
  const uint64_t number = before.next_number + (twice ? 1 : 0);
  const std::shared_ptr<const HostedGround> ground = checkpoint.uses.ground;
  WorldRecords after = {.next_number = number + 1,
                        .revision = checkpoint.revision,
                        .checkpoint_number = number,
                        .ground = ground};
  if (ground) after.ground_number = ground == before.ground.lock() ? before.ground_number : number;
  const auto keep = [&](RecordKind kind, uint64_t kept) {
    if (kept != 0) after.keys.insert(key(kind, kept));
  };
  keep(RecordKind::kCheckpoint, number);
  keep(RecordKind::kGround, after.ground_number);
  keep(RecordKind::kCheckpoint, twice ? number - 1 : before.checkpoint_number);
  if (!twice) keep(RecordKind::kGround, before.ground_number);

  const std::optional<store::v1::UnloadedWorld> unloaded = std::move(checkpoint.unloaded);
  FOOTFALL_ASSIGN_OR_RETURN(std::string bytes,
                            RecordOf(std::move(checkpoint), uses, after.ground_number));
  if (twice) change.puts.emplace_back(key(RecordKind::kCheckpoint, number - 1), bytes);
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
