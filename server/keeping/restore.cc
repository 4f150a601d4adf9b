#include "server/keeping/restore.h"

#include <algorithm>
#include <tuple>

#include "core/status_macros.h"
#include "proto/wire/fields.h"
#include "server/keeping/records.h"
#include "server/observing/log.h"

namespace footfall {
namespace {

absl::Status RestoreRig(const std::string& bytes, Library& library) {
  FOOTFALL_ASSIGN_OR_RETURN(const SharedRig rig, ReadRigRecord(bytes));
  return library.Adopt({&rig, 1}, {}, Admission::kAlways);
}

absl::Status RestoreClip(const std::string& bytes, uint64_t id, Library& library) {
  FOOTFALL_ASSIGN_OR_RETURN(const SourcedClip clip, ReadClipRecord(bytes, id, library));
  return library.Adopt({}, {&clip, 1}, Admission::kAlways);
}

absl::StatusOr<std::shared_ptr<const HostedGround>> RestoreGround(Store& store,
                                                                  const RecordKey& key) {
  if (key.number == 0) return nullptr;
  FOOTFALL_ASSIGN_OR_RETURN(const std::string bytes, store.Read(key));
  return ReadGroundRecord(bytes);
}

absl::Status RestoreWorld(const std::string& bytes, const RecordKey& key, Store& store,
                          Tenant& tenant, KeptWorld& kept, ParallelFor threads) {
  FOOTFALL_ASSIGN_OR_RETURN(store::v1::Checkpoint checkpoint, ReadCheckpointRecord(bytes));
  const bool same_bits = checkpoint.header().simulation_version() == kSimulationVersion;
  const uint64_t ground_number = checkpoint.ground();
  const auto ground =
      RestoreGround(store, {key.tenant, RecordKind::kGround, key.world, ground_number});
  FOOTFALL_RETURN_IF_ERROR(WithPrefix("its ground: ", ground.status()));
  FOOTFALL_ASSIGN_OR_RETURN(WorldSeed seed,
                            SeedFrom(std::move(checkpoint), tenant.library, threads));
  seed.session.SetGround(*ground);
  const uint64_t tick = seed.session.world().tick();
  FOOTFALL_ASSIGN_OR_RETURN(const SharedWorld world,
                            tenant.worlds.Create(key.world, std::move(seed), Admission::kAlways));
  world->MarkDurable(tick);
  kept = {world,         false,  std::move(kept.records), ServedWorld::kFirstRevision, key.number,
          ground_number, *ground};
  Log(LogLevel::kInfo,
      same_bits ? "restored a world"
                : "restored a world of another simulation version, so hashes will differ",
      {{"tenant", key.tenant}, {"world", key.world}, {"tick", tick}});
  return absl::OkStatus();
}

absl::Status RestoreRecord(const RecordKey& key, Store& store, Tenant& tenant, KeptWorlds& worlds,
                           ParallelFor threads) {
  if (key.kind == RecordKind::kRig || key.kind == RecordKind::kClip) {
    FOOTFALL_ASSIGN_OR_RETURN(const std::string bytes, store.Read(key));
    return key.kind == RecordKind::kRig ? RestoreRig(bytes, tenant.library)
                                        : RestoreClip(bytes, key.number, tenant.library);
  }
  KeptWorld& kept =
      worlds.try_emplace({key.tenant, key.world}, KeptWorld{.unopened = true}).first->second;
  kept.records.insert(key);
  if (key.kind != RecordKind::kCheckpoint || !kept.unopened) return absl::OkStatus();
  FOOTFALL_ASSIGN_OR_RETURN(const std::string bytes, store.Read(key));
  return RestoreWorld(bytes, key, store, tenant, kept, threads);
}

}  // namespace

absl::StatusOr<KeptWorlds> RestoreAll(Store& store, Tenants& tenants, Host& host) {
  FOOTFALL_ASSIGN_OR_RETURN(std::vector<RecordKey> keys, store.List());
  // A world's newest checkpoint comes first.
  std::ranges::sort(keys, {},
                    [](const RecordKey& key) { return std::tuple(key.kind, ~key.number); });
  KeptWorlds worlds;
  for (const RecordKey& key : keys) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto tenant, tenants.Open(key.tenant, Admission::kAlways));
    const absl::Status status = RestoreRecord(key, store, *tenant, worlds, host.threads.all());
    tenant->library.TakeChanges();  // The store has those.
    if (status.ok()) continue;
    host.metrics.unopened_records.Increment();
    Log(LogLevel::kError,
        key.world.empty() ? "a stored rig or clip is damaged"
                          : "a checkpoint is damaged, so the one before it is used",
        {{"tenant", key.tenant},
         {"world", key.world},
         {"number", key.number},
         {"cause", std::string(status.message())}});
  }
  for (const auto& [name, kept] : worlds) {
    if (kept.unopened)
      Log(LogLevel::kError, "a world has no sound checkpoint, and is left in the store",
          {{"tenant", name.first}, {"world", name.second}});
  }
  return worlds;
}

}  // namespace footfall
