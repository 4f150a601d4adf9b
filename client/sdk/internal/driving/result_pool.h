// Takes back the results that the game has let go of. Its thread then frees no joints, and the
// link's allocates none.
#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "core/local/tick_result.h"

namespace footfall {

class ResultPool {
 public:
  // It holds whatever its last user left. It may outlive the pool.
  std::shared_ptr<TickResult> Get() {
    return {spares_->Take().release(), [spares = spares_](TickResult* result) {
              spares->Put(std::unique_ptr<TickResult>(result));
            }};
  }

 private:
  class Spares {
   public:
    std::unique_ptr<TickResult> Take() {
      const std::lock_guard lock(mutex_);
      if (results_.empty()) return std::make_unique<TickResult>();
      std::unique_ptr<TickResult> result = std::move(results_.back());
      results_.pop_back();
      return result;
    }

    void Put(std::unique_ptr<TickResult> result) {
      const std::lock_guard lock(mutex_);
      if (results_.size() < kMost) results_.push_back(std::move(result));
    }

   private:
    static constexpr size_t kMost = 16;

    std::mutex mutex_;
    std::vector<std::unique_ptr<TickResult>> results_;
  };

  std::shared_ptr<Spares> spares_ = std::make_shared<Spares>();
};

}  // namespace footfall
