#include "server/hosting/served_world.h"

#include <chrono>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace footfall {

absl::Status ServedWorld::Tick(const v1::TickInputs& request, v1::TickOutputs* reply) {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckOpen());
  const int creatures_before = session_.world().creature_count();
  const auto find_rig = [this](uint64_t id) { return resources_.rigs.Find(key_.tenant, id); };

  const auto start = std::chrono::steady_clock::now();
  FOOTFALL_RETURN_IF_ERROR(session_.Tick(request, find_rig, resources_.threads));
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

  resources_.metrics.CountTick(session_.outputs(), took.count());
  resources_.metrics.creatures().Increment(session_.world().creature_count() - creatures_before);
  if (reply != nullptr) session_.WriteReply(request, *reply);
  Notify([this](WorldObserver& observer) { observer.OnTick(session_); });
  return absl::OkStatus();
}

absl::Status ServedWorld::SetGround(std::shared_ptr<const HostedGround> ground) {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckOpen());
  session_.SetGround(std::move(ground));
  return absl::OkStatus();
}

void ServedWorld::Read(absl::FunctionRef<void(const Session&)> read) const {
  const std::lock_guard lock(mutex_);
  read(session_);
}

absl::Status ServedWorld::Observe(std::weak_ptr<WorldObserver> observer) {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckOpen());
  observers_.push_back(std::move(observer));
  return absl::OkStatus();
}

void ServedWorld::Close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  Notify([](WorldObserver& observer) { observer.OnClose(); });
  observers_.clear();
  resources_.metrics.creatures().Decrement(session_.world().creature_count());
  session_ = Session();
}

absl::Status ServedWorld::CheckOpen() const {
  if (!closed_) return absl::OkStatus();
  return absl::NotFoundError(absl::StrCat("world \"", key_.name, "\" has been destroyed"));
}

void ServedWorld::Notify(absl::FunctionRef<void(WorldObserver&)> tell) {
  std::erase_if(observers_, [](const auto& observer) { return observer.expired(); });
  for (const std::weak_ptr<WorldObserver>& observer : observers_) {
    if (const std::shared_ptr<WorldObserver> alive = observer.lock()) tell(*alive);
  }
}

}  // namespace footfall
