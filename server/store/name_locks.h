// Lets one thread at a time create, load, unload or destroy a world, while others see to other
// worlds.
#pragma once

#include <condition_variable>
#include <mutex>
#include <set>

#include "absl/cleanup/cleanup.h"
#include "server/store/store.h"

namespace footfall {

class NameLocks {
 public:
  // The lock lasts as long as the result.
  [[nodiscard]] auto Lock(const WorldName& name) {
    std::unique_lock lock(mutex_);
    freed_.wait(lock, [&] { return locked_.insert(name).second; });
    return absl::MakeCleanup([this, name] {
      const std::lock_guard freeing(mutex_);
      locked_.erase(name);
      freed_.notify_all();
    });
  }

  std::set<WorldName> Locked() const {
    const std::lock_guard lock(mutex_);
    return locked_;
  }

 private:
  mutable std::mutex mutex_;
  std::condition_variable freed_;
  std::set<WorldName> locked_;
};

}  // namespace footfall
