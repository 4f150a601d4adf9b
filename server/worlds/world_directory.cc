#include "server/worlds/world_directory.h"

#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/check_numbers.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"
#include "server/exhaustion.h"

namespace footfall {

absl::Status WorldExists(const std::string& name) {
  return absl::AlreadyExistsError(absl::StrCat("there is a world \"", name, "\" already"));
}

absl::Status NoSuchWorld(const std::string& tenant, const std::string& name) {
  return absl::NotFoundError(absl::StrCat("tenant \"", tenant, "\" has no world \"", name, "\""));
}

absl::StatusOr<SharedWorld> WorldDirectory::Create(
    const std::string& name, InitialState initial, Admission admission,
    absl::FunctionRef<absl::Status(const SharedWorld&)> commit) {
  FOOTFALL_RETURN_IF_ERROR(CheckSettings(initial.settings, admission));
  if (Contains(name)) return WorldExists(name);
  WorldBudget budget(resources_.host.limiter, resources_.allowances);
  FOOTFALL_RETURN_IF_ERROR(budget.Open(initial.session, admission));
  if (initial.settings.rate_hz > 0)
    FOOTFALL_RETURN_IF_ERROR(budget.TakeThread(resources_.host.hosted_worlds, admission));
  auto world =
      std::make_shared<ServedWorld>(name, resources_, std::move(budget), std::move(initial));
  absl::Status status = world->Start();
  if (status.ok()) status = CatchExhaustion([&] { return commit(world); });
  if (!status.ok()) {
    world->Close(absl::UnavailableError(status.message()));
    return status;
  }
  const std::lock_guard lock(mutex_);
  return worlds_[name].world = std::move(world);
}

absl::Status WorldDirectory::CheckRoomFor(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  if (worlds_.contains(name)) return WorldExists(name);
  return resources_.host.limiter.Check(&Limits::worlds, worlds_.size() + 1);
}

absl::Status WorldDirectory::CheckRoomToLoad() const {
  FOOTFALL_RETURN_IF_ERROR(resources_.allowances.worlds.Take(1).status());
  return resources_.allowances.bytes.Take(1).status();
}

absl::StatusOr<SharedWorld> WorldDirectory::Find(const std::string& name) {
  const std::lock_guard lock(mutex_);
  const auto found = worlds_.find(name);
  if (found == worlds_.end()) return NoSuchWorld(tenant_, name);
  found->second.used = HostClock::now();
  return found->second.world;
}

std::vector<SharedWorld> WorldDirectory::List() const {
  const std::lock_guard lock(mutex_);
  std::vector<SharedWorld> all;
  all.reserve(worlds_.size());
  for (const auto& [name, entry] : worlds_) all.push_back(entry.world);
  return all;
}

bool WorldDirectory::Contains(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  return worlds_.contains(name);
}

bool WorldDirectory::empty() const {
  const std::lock_guard lock(mutex_);
  return worlds_.empty() && closing_.empty();
}

void WorldDirectory::Remove(const std::string& name, const absl::Status& reason) {
  std::unique_lock lock(mutex_);
  const auto removed = worlds_.extract(name);
  if (removed.empty()) return;
  lock.unlock();
  const SharedWorld& world = removed.mapped().world;
  world->Close(reason);
  if (world->closed()) return;
  const std::lock_guard relock(mutex_);
  closing_.push_back(world);
}

std::vector<std::string> WorldDirectory::Sweep(HostClock::time_point unused_since) {
  const std::lock_guard lock(mutex_);
  std::erase_if(closing_, [](const SharedWorld& world) { return world->closed(); });
  std::vector<std::string> idle;
  for (auto& [name, entry] : worlds_) {
    if (entry.IsIdle(unused_since)) idle.push_back(name);
  }
  return idle;
}

SharedWorld WorldDirectory::FindIdle(const std::string& name, HostClock::time_point unused_since) {
  const std::lock_guard lock(mutex_);
  const auto found = worlds_.find(name);
  return found != worlds_.end() && found->second.IsIdle(unused_since) ? found->second.world
                                                                      : nullptr;
}

bool WorldDirectory::Entry::IsIdle(HostClock::time_point unused_since) {
  if (world.use_count() > 1) used = HostClock::now();
  return used < unused_since;
}

absl::Status WorldDirectory::CheckSettings(const WorldSettings& settings,
                                           Admission admission) const {
  const double rate_hz = settings.rate_hz;
  if (rate_hz != 0 && !(rate_hz >= kMinHostedRateHz && rate_hz <= kMaxHostedRateHz)) {
    return FieldError("rate_hz", "must be from ", kMinHostedRateHz, " to ", kMaxHostedRateHz,
                      ", or zero for a driven world");
  }
  if (rate_hz == 0 && settings.allows_shoves)
    return FieldError("allows_shoves", "only a hosted world has players; give a rate");
  FOOTFALL_RETURN_IF_ERROR(InRange("history_s", settings.history_s, 0.0, kMaxHistoryS));
  if (admission == Admission::kAlways) return absl::OkStatus();
  return WithPrefix("rate_hz: ", resources_.host.limiter.Check(&Limits::hosted_hz,
                                                               std::lround(std::ceil(rate_hz))));
}

}  // namespace footfall
