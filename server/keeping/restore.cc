#include "server/keeping/restore.h"

#include <algorithm>
#include <ranges>

#include "core/status_macros.h"
#include "proto/wire/fields.h"
#include "server/keeping/records.h"
#include "server/observing/log.h"

namespace footfall {
namespace {

void ReportDamage(const RecordKey& key, const absl::Status& status, Metrics& metrics) {
  metrics.unopened_records.Increment();
  Log(LogLevel::kError,
      key.world.empty() ? "a stored rig or clip is damaged"
                        : "a checkpoint is damaged, so the one before it is used",
      {{"tenant", key.tenant},
       {"world", key.world},
       {"number", key.number},
       {"cause", std::string(status.message())}});
}

absl::StatusOr<std::shared_ptr<const HostedGround>> RestoreGround(Store& store,
                                                                  const RecordKey& key) {
  if (key.number == 0) return nullptr;
  FOOTFALL_ASSIGN_OR_RETURN(const std::string bytes, store.Read(key));
  return ReadGroundRecord(bytes);
}

absl::Status ReadCheckpoint(Store& store, const RecordKey& key, Library& library,
                            ParallelFor threads, ReadWorld& read) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string bytes, store.Read(key));
  FOOTFALL_ASSIGN_OR_RETURN(store::v1::Checkpoint checkpoint, ReadCheckpointRecord(bytes));
  const bool same_bits = checkpoint.header().simulation_version() == kSimulationVersion;
  const uint64_t ground_number = checkpoint.ground();
  const auto ground =
      RestoreGround(store, {key.tenant, RecordKind::kGround, key.world, ground_number});
  FOOTFALL_RETURN_IF_ERROR(WithPrefix("its ground: ", ground.status()));
  FOOTFALL_ASSIGN_OR_RETURN(read.seed, SeedFrom(std::move(checkpoint), library, threads));
  read.seed->session.SetGround(*ground);
  read.kept.revision = ServedWorld::kFirstRevision;
  read.kept.checkpoint_number = key.number;
  read.kept.ground_number = ground_number;
  read.kept.ground = *ground;
  Log(LogLevel::kInfo,
      same_bits ? "restored a world"
                : "restored a world of another simulation version, so hashes will differ",
      {{"tenant", key.tenant}, {"world", key.world}, {"tick", read.seed->session.world().tick()}});
  return absl::OkStatus();
}

// A shared store that cannot be read is away, and will be back. A file is damaged.
absl::StatusOr<ReadWorld> ReadNewestSound(Store& store, std::set<RecordKey> records, bool shared,
                                          Library& library, Host& host) {
  ReadWorld read = {{.records = std::move(records)}};
  for (const RecordKey& key : std::views::reverse(read.kept.records)) {
    if (key.kind != RecordKind::kCheckpoint) break;
    const absl::Status status = ReadCheckpoint(store, key, library, host.threads.all(), read);
    if (status.ok()) return read;
    if (shared && absl::IsUnavailable(status)) return status;
    ReportDamage(key, status, host.metrics);
  }
  read.kept.unopened = !read.kept.records.empty();
  return read;
}

// Ticks that are sent again give the same events. What a hosted world has lost does not come back.
void AllowForLostTicks(WorldSeed& seed) {
  if (seed.settings.rate_hz > 0) seed.events = {.last = seed.events.last};
}

}  // namespace

absl::Status RestoreIntoLibrary(Store& store, const RecordKey& key, Library& library) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string bytes, store.Read(key));
  if (key.kind == RecordKind::kRig) {
    FOOTFALL_ASSIGN_OR_RETURN(const SharedRig rig, ReadRigRecord(bytes));
    return library.Adopt({&rig, 1}, {}, Admission::kAlways);
  }
  FOOTFALL_ASSIGN_OR_RETURN(const SourcedClip clip, ReadClipRecord(bytes, key.number, library));
  return library.Adopt({}, {&clip, 1}, Admission::kAlways);
}

absl::StatusOr<ReadWorld> ReadSharedWorld(Store& store, const WorldName& name, bool handed_over,
                                          Library& library, Host& host) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::vector<RecordKey> keys, store.List(name));
  FOOTFALL_ASSIGN_OR_RETURN(ReadWorld read, ReadNewestSound(store, {keys.begin(), keys.end()},
                                                            /*shared=*/true, library, host));
  if (read.seed &&
      !(handed_over && read.kept.checkpoint_number == read.kept.records.rbegin()->number))
    AllowForLostTicks(*read.seed);
  return read;
}

absl::StatusOr<KeptWorld> StartWorld(const WorldName& name, ReadWorld read, Tenant& tenant) {
  if (read.kept.unopened) {
    Log(LogLevel::kError, "a world has no sound checkpoint, and is left in the store",
        {{"tenant", name.tenant}, {"world", name.world}});
  }
  if (!read.seed) return read.kept;
  const uint64_t tick = read.seed->session.world().tick();
  FOOTFALL_ASSIGN_OR_RETURN(
      const SharedWorld world,
      tenant.worlds.Create(name.world, *std::move(read.seed), Admission::kAlways));
  world->MarkDurable(tick);
  read.kept.world = world;
  return read.kept;
}

absl::StatusOr<KeptWorlds> RestoreAll(Store& store, Tenants& tenants, Host& host) {
  FOOTFALL_ASSIGN_OR_RETURN(std::vector<RecordKey> keys, store.List({}));
  std::ranges::sort(keys);  // Rigs come before their clips.
  KeptWorlds worlds;
  for (const RecordKey& key : keys) {
    if (!key.world.empty()) {
      worlds[{key.tenant, key.world}].records.insert(key);
      continue;
    }
    FOOTFALL_ASSIGN_OR_RETURN(const auto tenant, tenants.Open(key.tenant, Admission::kAlways));
    const absl::Status status = RestoreIntoLibrary(store, key, tenant->library);
    tenant->library.TakeChanges();  // The store has those.
    if (!status.ok()) ReportDamage(key, status, host.metrics);
  }
  for (auto& [name, kept] : worlds) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto tenant, tenants.Open(name.tenant, Admission::kAlways));
    FOOTFALL_ASSIGN_OR_RETURN(ReadWorld read, ReadNewestSound(store, kept.records, /*shared=*/false,
                                                              tenant->library, host));
    if (read.seed) AllowForLostTicks(*read.seed);
    FOOTFALL_ASSIGN_OR_RETURN(kept, StartWorld(name, std::move(read), *tenant));
  }
  return worlds;
}

}  // namespace footfall
