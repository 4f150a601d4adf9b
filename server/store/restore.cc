#include "server/store/restore.h"

#include <ranges>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"
#include "server/store/records.h"
#include "server/telemetry/log.h"
#include "server/worlds/served_world.h"

namespace footfall {
namespace {

absl::StatusOr<std::shared_ptr<const HostedGround>> RestoreGround(Store& store,
                                                                  const RecordKey& key) {
  if (key.number == 0) return nullptr;
  FOOTFALL_ASSIGN_OR_RETURN(const std::string bytes, store.Read(key));
  return ReadGroundRecord(bytes);
}

absl::StatusOr<InitialState> ReadCheckpoint(Store& store, const RecordKey& key, Library& library,
                                            ParallelFor threads, WorldRecords& stored) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string bytes, store.Read(key));
  FOOTFALL_ASSIGN_OR_RETURN(store::v1::Checkpoint checkpoint, ReadCheckpointRecord(bytes));
  const bool same_bits = checkpoint.header().simulation_version() == kSimulationVersion;
  const uint64_t ground_number = checkpoint.ground();
  const auto ground =
      RestoreGround(store, {key.tenant, RecordKind::kGround, key.world, ground_number});
  FOOTFALL_RETURN_IF_ERROR(WithPrefix("its ground: ", ground.status()));
  FOOTFALL_ASSIGN_OR_RETURN(InitialState initial,
                            InitialStateFrom(std::move(checkpoint), library, threads));
  initial.session.SetGround(*ground);
  if (!same_bits) initial.recordings.clear();  // A recording has one version.
  stored.checkpoint_number = key.number;
  stored.ground_number = ground_number;
  stored.ground = *ground;
  Log(LogLevel::kInfo,
      same_bits ? "restored a world"
                : "restored a world of another simulation version, so hashes will differ",
      {{"tenant", key.tenant}, {"world", key.world}, {"tick", initial.session.world().tick()}});
  return initial;
}

// Ticks that are sent again give the same events. What a hosted world has lost does not come back.
void AllowForLostTicks(InitialState& initial) {
  if (initial.settings.rate_hz > 0) initial.events = {.last = initial.events.last};
}

// The store's own words may hold its path.
absl::Status ForCaller(const absl::Status& status) {
  if (!absl::IsUnavailable(status)) return status;
  return absl::UnavailableError("the server cannot read its store just now; try again");
}

}  // namespace

absl::Status RestoreIntoLibrary(Store& store, const RecordKey& key, Library& library) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string bytes, store.Read(key));
  Assets assets;
  if (key.kind == RecordKind::kRig) {
    FOOTFALL_ASSIGN_OR_RETURN(assets.rigs.emplace_back(), ReadRigRecord(bytes));
  } else {
    FOOTFALL_ASSIGN_OR_RETURN(assets.clips.emplace_back(),
                              ReadClipRecord(bytes, key.number, library));
  }
  return library.Add(assets, Admission::kAlways, [] { return absl::OkStatus(); });
}

absl::Status StoreAssetLoader::LoadRig(uint64_t id, Library& library) {
  return ForCaller(
      RestoreIntoLibrary(store_, {library.tenant(), RecordKind::kRig, "", id}, library));
}

absl::Status StoreAssetLoader::LoadClip(uint64_t id, Library& library) {
  return ForCaller(
      RestoreIntoLibrary(store_, {library.tenant(), RecordKind::kClip, "", id}, library));
}

absl::StatusOr<std::optional<LoadedCheckpoint>> ReadWorld(Store& store, const WorldName& name,
                                                          bool handed_over, Library& library,
                                                          Host& host) {
  const absl::StatusOr<std::vector<RecordKey>> keys = store.List(name);
  FOOTFALL_RETURN_IF_ERROR(ForCaller(keys.status()));
  if (keys->empty()) return std::nullopt;
  WorldRecords stored;
  stored.AddKeys(*keys);
  // The mark of an unloaded world goes with the next checkpoint.
  if (stored.keys.begin()->kind != RecordKind::kUnloaded)
    stored.revision = ServedWorld::kFirstRevision;

  for (const RecordKey& key : std::views::reverse(stored.keys)) {
    if (key.kind != RecordKind::kCheckpoint) break;
    absl::StatusOr<InitialState> initial =
        ReadCheckpoint(store, key, library, host.threads.all(), stored);
    if (absl::IsUnavailable(initial.status())) return ForCaller(initial.status());
    if (!initial.ok()) {
      ReportDamage(key, initial.status(), host.metrics);
      continue;
    }
    if (!handed_over || key != *stored.keys.rbegin()) AllowForLostTicks(*initial);
    return LoadedCheckpoint{*std::move(initial), std::move(stored)};
  }
  Log(LogLevel::kError, "a world has no sound checkpoint, and is left in the store",
      {{"tenant", name.tenant}, {"world", name.world}});
  return absl::DataLossError(
      absl::StrCat("world \"", name.world, "\" has no checkpoint that this server can read"));
}

absl::StatusOr<store::v1::UnloadedWorld> ReadUnloadedWorld(Store& store, const RecordKey& key) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string bytes, store.Read(key));
  return ReadUnloadedRecord(bytes);
}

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

}  // namespace footfall
