#include "server/store/single_server.h"

#include <algorithm>
#include <utility>

#include "core/status_macros.h"
#include "server/telemetry/log.h"

namespace footfall {

absl::Status SingleServer::OpenStore() {
  if (host_.options.data.empty()) {
    Log(LogLevel::kWarning,
        "nothing is kept: rigs and worlds end with this process. --data DIR keeps them");
    return absl::OkStatus();
  }
  FOOTFALL_ASSIGN_OR_RETURN(std::unique_ptr<Store> opened, OpenSqliteStore(host_.options.data));
  Store& store = *opened;
  checkpointer_.writer().Open(std::move(opened));
  host_.asset_loader = &asset_loader_.emplace(store);

  FOOTFALL_ASSIGN_OR_RETURN(std::vector<RecordKey> keys, store.List({}));
  std::ranges::sort(keys);  // Each tenant's marks, rigs and clips come before its checkpoints.
  for (const RecordKey& key : keys) FOOTFALL_RETURN_IF_ERROR(Restore(store, key));
  return absl::OkStatus();
}

absl::Status SingleServer::Leave(const absl::Status& reason) {
  const auto for_each_world = [&](void (ServedWorld::*act)(const absl::Status&)) {
    for (const std::shared_ptr<Tenant>& tenant : tenants_.All()) {
      for (const SharedWorld& world : tenant->worlds.List()) (*world.*act)(reason);
    }
  };
  for_each_world(&ServedWorld::Stop);
  absl::Status saved = checkpointer_.WriteLastRound(HostClock::now() + kLastTickPatience);
  for_each_world(&ServedWorld::Close);
  return saved;
}

absl::StatusOr<WorldLocation> SingleServer::Locate(Tenant& tenant, const WorldName& name) {
  if (std::optional<absl::Status> unloaded = Unloaded(name)) {
    if (unloaded->ok()) *unloaded = tenant.worlds.CheckRoomToLoad();
    if (unloaded->ok()) *unloaded = Load(tenant, name);
    if (!unloaded->ok()) return WorldLocation{*unloaded};
  }
  return WorldLocation{tenant.worlds.Find(name.world)};
}

absl::StatusOr<SharedWorld> SingleServer::Add(Tenant& tenant, const WorldName& name,
                                              InitialState initial, const Assets& assets) {
  if (IsUnloaded(name)) return WorldExists(name.world);
  return checkpointer_.Create(tenant, name.world, std::move(initial), assets);
}

absl::Status SingleServer::Remove(Tenant& tenant, const WorldName& name) {
  if (!IsUnloaded(name) && !tenant.worlds.Contains(name.world))
    return NoSuchWorld(name.tenant, name.world);
  FOOTFALL_RETURN_IF_ERROR(checkpointer_.Destroy(tenant, name.world, /*lease_epoch=*/0));
  const std::lock_guard lock(mutex_);
  unloaded_.erase(name);
  return absl::OkStatus();
}

void SingleServer::NoteUnloaded(const WorldName& name, v1::WorldInfo info) {
  const std::lock_guard lock(mutex_);
  info.set_name(name.world);
  unloaded_[name] = std::move(info);
}

absl::StatusOr<std::vector<v1::WorldInfo>> SingleServer::ListStored(const std::string& tenant) {
  const std::lock_guard lock(mutex_);
  std::vector<v1::WorldInfo> worlds;
  for (auto next = unloaded_.lower_bound({tenant, ""});
       next != unloaded_.end() && next->first.tenant == tenant; ++next) {
    if (next->second.ok()) worlds.push_back(*next->second);
  }
  return worlds;
}

// Rigs and clips that are past the tenant's limits wait in the store until they are needed.
absl::Status SingleServer::Restore(Store& store, const RecordKey& key) {
  const WorldName name = {key.tenant, key.world};
  FOOTFALL_ASSIGN_OR_RETURN(const auto tenant, tenants_.Open(key.tenant, Admission::kAlways));
  if (key.kind == RecordKind::kUnloaded) {
    const absl::StatusOr<store::v1::UnloadedWorld> mark = ReadUnloadedWorld(store, key);
    if (mark.ok()) NoteUnloaded(name, mark->info());  // Otherwise it is loaded.
  } else if (key.kind == RecordKind::kCheckpoint) {
    if (IsUnloaded(name) || tenant->worlds.Contains(key.world)) return absl::OkStatus();
    if (absl::Status status = Load(*tenant, name); !absl::IsDataLoss(status)) return status;
  } else if (key.world.empty() && tenant->library.has_room()) {
    const absl::Status status = RestoreIntoLibrary(store, key, tenant->library);
    if (status.ok()) checkpointer_.writer().NoteStored(key);
    if (!status.ok()) ReportDamage(key, status, host_.metrics);
  }
  return absl::OkStatus();
}

absl::Status SingleServer::Load(Tenant& tenant, const WorldName& name) {
  absl::Status status = checkpointer_.Load(tenant, name.world, nullptr, /*handed_over=*/false);
  const std::lock_guard lock(mutex_);
  if (status.ok()) unloaded_.erase(name);
  if (absl::IsDataLoss(status)) unloaded_[name] = status;
  return status;
}

std::optional<absl::Status> SingleServer::Unloaded(const WorldName& name) {
  const std::lock_guard lock(mutex_);
  const auto found = unloaded_.find(name);
  return found == unloaded_.end() ? std::nullopt : std::optional(found->second.status());
}

}  // namespace footfall
