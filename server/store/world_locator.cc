#include "server/store/world_locator.h"

#include <map>
#include <utility>

#include "core/status_macros.h"

namespace footfall {

absl::StatusOr<WorldLocation> WorldLocator::Find(Tenant& tenant, const std::string& world) {
  const WorldName name = {tenant.name, world};
  const auto lock = names_.Lock(name);
  absl::StatusOr<WorldLocation> location = Locate(tenant, name);
  if (!location.ok() || !location->world.ok() || !(*location->world)->crashed()) return location;
  if (!host_.options.has_store()) return location;
  // It goes on from its last checkpoint.
  NoteUnloaded(name, {});
  tenant.worlds.Remove(world, absl::UnavailableError("the world is being loaded again"));
  return Locate(tenant, name);
}

absl::StatusOr<SharedWorld> WorldLocator::Create(Tenant& tenant, const std::string& world,
                                                 InitialState initial, const Assets& assets) {
  const WorldName name = {tenant.name, world};
  const auto lock = names_.Lock(name);
  return Add(tenant, name, std::move(initial), assets);
}

absl::Status WorldLocator::Destroy(Tenant& tenant, const std::string& world) {
  const WorldName name = {tenant.name, world};
  const auto lock = names_.Lock(name);
  return Remove(tenant, name);
}

absl::StatusOr<std::vector<v1::WorldInfo>> WorldLocator::List(Tenant& tenant) {
  // A world may be loaded or unloaded meanwhile, so those that are loaded are looked at twice.
  std::map<std::string, v1::WorldInfo> by_name;
  const auto add_loaded = [&] {
    for (const SharedWorld& world : tenant.worlds.List()) {
      if (auto info = world->Describe(); info.ok()) by_name[world->name()] = *std::move(info);
    }
  };
  add_loaded();
  FOOTFALL_ASSIGN_OR_RETURN(const std::vector<v1::WorldInfo> stored, ListStored(tenant.name));
  for (const v1::WorldInfo& info : stored) by_name[info.name()] = info;
  add_loaded();

  std::vector<v1::WorldInfo> worlds;
  worlds.reserve(by_name.size());
  for (auto& [name, info] : by_name) worlds.push_back(std::move(info));
  return worlds;
}

bool WorldLocator::UnloadIfIdle(Tenant& tenant, const std::string& world,
                                HostClock::duration idle) {
  const WorldName name = {tenant.name, world};
  const auto lock = names_.Lock(name);
  const SharedWorld found = tenant.worlds.FindIdle(world, HostClock::now() - idle);
  if (!found) return false;
  absl::StatusOr<v1::WorldInfo> info =
      checkpointer_.Unload(tenant, *found, std::chrono::duration<double>(idle).count());
  if (info.ok()) NoteUnloaded(name, *info);
  return info.ok();
}

bool WorldLocator::DestroyIfIdle(Tenant& tenant, const std::string& world,
                                 HostClock::duration idle) {
  const WorldName name = {tenant.name, world};
  const auto lock = names_.Lock(name);
  return tenant.worlds.FindIdle(world, HostClock::now() - idle) && Remove(tenant, name).ok();
}

bool WorldLocator::DestroyIfUnloaded(Tenant& tenant, const std::string& world) {
  const WorldName name = {tenant.name, world};
  const auto lock = names_.Lock(name);
  return IsUnloaded(name) && Remove(tenant, name).ok();
}

}  // namespace footfall
