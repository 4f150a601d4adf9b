// Shares the cores out, so that heavy work cannot take them all from a world that needs little.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "core/world/world.h"
#include "server/thread_pool.h"

namespace footfall {

// The share of the last moments that one world has spent in its ticks.
class Workload {
 public:
  using Clock = std::chrono::steady_clock;

  void Add(Clock::time_point start, Clock::time_point end);
  bool heavy() const { return busy_share_ > 0.5; }

 private:
  double busy_share_ = 0;
  Clock::time_point last_end_;
};

// Any number of threads may call it at once.
class FairThreads {
 public:
  explicit FairThreads(int threads);

  const ThreadPool& all() const { return all_; }

  // While any light world is ticking too, the heavy ones together leave one thread free.
  absl::Status Tick(Workload& workload, absl::FunctionRef<absl::Status(ParallelFor)> tick);

  // So do those who build rigs, clips and ground.
  auto Build(auto build) {
    const std::lock_guard turn(builders_);
    return build();
  }

 private:
  // A lock that so many may hold at once. g++ 12's std::counting_semaphore can miss a release.
  class Turns {
   public:
    explicit Turns(int count) : free_(count) {}
    void lock();
    void unlock();

   private:
    std::mutex mutex_;
    std::condition_variable freed_;
    int free_;
  };

  ThreadPool all_;
  ThreadPool all_but_one_;
  Turns heavy_worlds_;
  Turns builders_;
  std::atomic<const Workload*> last_light_ = nullptr;
  std::atomic<Workload::Clock::time_point> last_light_time_;
};

}  // namespace footfall
