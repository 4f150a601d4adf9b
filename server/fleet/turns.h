// Lets one thread at a time bring, found or give up a world, while others see to other worlds.
#pragma once

#include <condition_variable>
#include <mutex>
#include <set>

#include "absl/cleanup/cleanup.h"
#include "server/keeping/store.h"

namespace footfall {

class Turns {
 public:
  // The turn lasts as long as the result.
  [[nodiscard]] auto Await(const WorldName& name) {
    std::unique_lock lock(mutex_);
    ended_.wait(lock, [&] { return busy_.insert(name).second; });
    return absl::MakeCleanup([this, name] {
      const std::lock_guard ending(mutex_);
      busy_.erase(name);
      ended_.notify_all();
    });
  }

  std::set<WorldName> UnderWay() const {
    const std::lock_guard lock(mutex_);
    return busy_;
  }

 private:
  mutable std::mutex mutex_;
  std::condition_variable ended_;
  std::set<WorldName> busy_;
};

}  // namespace footfall
