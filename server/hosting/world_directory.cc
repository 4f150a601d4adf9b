#include "server/hosting/world_directory.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

absl::Status NoSuchWorld(const WorldKey& key) {
  return absl::NotFoundError(
      absl::StrCat("tenant \"", key.tenant, "\" has no world \"", key.name, "\""));
}

}  // namespace

absl::StatusOr<std::shared_ptr<ServedWorld>> WorldDirectory::Create(const WorldKey& key,
                                                                    const WorldSettings& settings,
                                                                    Session session) {
  const double rate_hz = settings.rate_hz;
  if (rate_hz != 0 && !(rate_hz >= kMinHostedRateHz && rate_hz <= kMaxHostedRateHz)) {
    return absl::InvalidArgumentError(absl::StrCat("rate_hz: must be from ", kMinHostedRateHz,
                                                   " to ", kMaxHostedRateHz,
                                                   ", or zero for a driven world"));
  }
  if (rate_hz == 0 && settings.allows_shoves) {
    return absl::InvalidArgumentError(
        "allows_shoves: only a hosted world has players; give a rate");
  }
  if (!(settings.history_s >= 0 && settings.history_s <= kMaxHistoryS)) {
    return absl::InvalidArgumentError(absl::StrCat("history_s: must be from 0 to ", kMaxHistoryS));
  }
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckRoomLocked(key));
  resources_.metrics.worlds().Increment();
  return worlds_[key] =
             std::make_shared<ServedWorld>(key, settings, resources_, std::move(session));
}

absl::Status WorldDirectory::CheckRoomFor(const WorldKey& key) const {
  const std::lock_guard lock(mutex_);
  return CheckRoomLocked(key);
}

absl::StatusOr<std::shared_ptr<ServedWorld>> WorldDirectory::Find(const WorldKey& key) const {
  const std::lock_guard lock(mutex_);
  const auto found = worlds_.find(key);
  if (found == worlds_.end()) return NoSuchWorld(key);
  return found->second;
}

std::vector<std::shared_ptr<ServedWorld>> WorldDirectory::List(const std::string& tenant) const {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<ServedWorld>> found;
  for (auto entry = worlds_.lower_bound({tenant, ""});
       entry != worlds_.end() && entry->first.tenant == tenant; ++entry) {
    found.push_back(entry->second);
  }
  return found;
}

absl::Status WorldDirectory::Destroy(const WorldKey& key) {
  std::unique_lock lock(mutex_);
  const Worlds::node_type removed = worlds_.extract(key);
  lock.unlock();
  if (removed.empty()) return NoSuchWorld(key);
  removed.mapped()->Close();
  resources_.metrics.worlds().Decrement();
  return absl::OkStatus();
}

void WorldDirectory::DestroyAll() {
  std::unique_lock lock(mutex_);
  const Worlds removed = std::exchange(worlds_, {});
  lock.unlock();
  for (const auto& [key, world] : removed) world->Close();
  resources_.metrics.worlds().Decrement(static_cast<double>(removed.size()));
}

absl::Status WorldDirectory::CheckRoomLocked(const WorldKey& key) const {
  if (worlds_.contains(key)) {
    return absl::AlreadyExistsError(absl::StrCat("there is a world \"", key.name, "\" already"));
  }
  if (worlds_.size() >= max_worlds_) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the server holds its limit of ", max_worlds_, " worlds (--max-worlds)"));
  }
  return absl::OkStatus();
}

}  // namespace footfall
