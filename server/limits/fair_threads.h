// Shares the cores out, so that heavy work cannot take them all from a world that needs little.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>

#include "absl/cleanup/cleanup.h"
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
  auto Build(auto build) { return builders_.Run(build); }

 private:
  // A lock that so many may hold at once. A turn that runs past its length no longer counts, or
  // one long tick or build would hold up all the others.
  class Turns {
   public:
    using Clock = Workload::Clock;

    Turns(int count, Clock::duration length) : count_(count), length_(length) {}

    auto Run(auto work) {
      const absl::Cleanup end = [this, turn = Begin()] { End(turn); };
      return work();
    }

   private:
    using Turn = std::list<Clock::time_point>::iterator;

    Turn Begin();
    void End(Turn turn);

    const size_t count_;
    const Clock::duration length_;
    std::mutex mutex_;
    std::condition_variable freed_;
    std::list<Clock::time_point> ends_;  // Of the turns under way, in order.
  };

  ThreadPool all_;
  ThreadPool all_but_one_;
  Turns heavy_worlds_;
  Turns builders_;
  std::atomic<const Workload*> last_light_ = nullptr;
  std::atomic<Workload::Clock::time_point> last_light_time_;
};

}  // namespace footfall
