#include "server/hosting/world_directory.h"

#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/check_numbers.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

absl::Status NoSuchWorld(const std::string& tenant, const std::string& name) {
  return absl::NotFoundError(absl::StrCat("tenant \"", tenant, "\" has no world \"", name, "\""));
}

void CloseForGood(ServedWorld& world) {
  world.Close(absl::NotFoundError(absl::StrCat("world \"", world.name(), "\" has been destroyed")));
}

}  // namespace

absl::Status WorldExists(const std::string& name) {
  return absl::AlreadyExistsError(absl::StrCat("there is a world \"", name, "\" already"));
}

absl::StatusOr<SharedWorld> WorldDirectory::Create(const std::string& name, WorldSeed seed,
                                                   Admission admission) {
  FOOTFALL_RETURN_IF_ERROR(CheckSettings(seed.settings, admission));
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckNameIsFree(name));
  WorldBudget budget(resources_.host.limiter, resources_.allowances);
  FOOTFALL_RETURN_IF_ERROR(budget.Open(seed.session, admission));
  if (seed.settings.rate_hz > 0)
    FOOTFALL_RETURN_IF_ERROR(budget.TakeThread(resources_.host.hosted_worlds, admission));
  return worlds_[name].world =
             std::make_shared<ServedWorld>(name, resources_, std::move(budget), std::move(seed));
}

absl::Status WorldDirectory::CheckRoomFor(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckNameIsFree(name));
  return resources_.host.limiter.Check(&Limits::worlds, worlds_.size() + 1);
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

absl::Status WorldDirectory::Destroy(const std::string& name) {
  const SharedWorld world = Remove(name);
  if (!world) return NoSuchWorld(tenant_, name);
  CloseForGood(*world);
  return absl::OkStatus();
}

void WorldDirectory::Evict(const std::string& name, const absl::Status& reason) {
  if (const SharedWorld world = Remove(name)) world->Close(reason);
}

SharedWorld WorldDirectory::Remove(const std::string& name) {
  const std::lock_guard lock(mutex_);
  const auto removed = worlds_.extract(name);
  return removed.empty() ? nullptr : removed.mapped().world;
}

std::vector<std::string> WorldDirectory::Expire(HostClock::time_point unused_since) {
  std::vector<SharedWorld> idle;
  std::unique_lock lock(mutex_);
  for (auto& [name, entry] : worlds_) {
    if (entry.world.use_count() > 1) entry.used = HostClock::now();
    if (entry.used < unused_since) idle.push_back(entry.world);
  }
  for (const SharedWorld& world : idle) worlds_.erase(world->name());
  lock.unlock();

  std::vector<std::string> names;
  for (const SharedWorld& world : idle) {
    CloseForGood(*world);
    names.push_back(world->name());
  }
  return names;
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

absl::Status WorldDirectory::CheckNameIsFree(const std::string& name) const {
  return worlds_.contains(name) ? WorldExists(name) : absl::OkStatus();
}

}  // namespace footfall
