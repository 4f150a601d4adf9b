// Shares the cores out, so that heavy work cannot take them all from a world that needs little.
#pragma once

#include <atomic>
#include <chrono>
#include <semaphore>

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
    const Turn turn(builders_);
    return build();
  }

 private:
  class Turn {
   public:
    explicit Turn(std::counting_semaphore<>& turns) : turns_(turns) { turns_.acquire(); }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { turns_.release(); }

   private:
    std::counting_semaphore<>& turns_;
  };

  absl::Status TickInTurn(absl::FunctionRef<absl::Status(ParallelFor)> tick);

  ThreadPool all_;
  ThreadPool all_but_one_;
  std::counting_semaphore<> heavy_worlds_;
  std::counting_semaphore<> builders_;
  std::atomic<const Workload*> last_light_ = nullptr;
  std::atomic<Workload::Clock::time_point> last_light_time_;
};

}  // namespace footfall
