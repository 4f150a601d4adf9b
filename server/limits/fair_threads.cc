#include "server/limits/fair_threads.h"

#include <algorithm>
#include <cmath>
#include <thread>

namespace footfall {

void Workload::Add(Clock::time_point start, Clock::time_point end) {
  constexpr std::chrono::duration<double> kMemory{0.25};
  busy_share_ *= std::exp((last_end_ - start) / kMemory);
  busy_share_ = 1 - (1 - busy_share_) * std::exp((start - end) / kMemory);
  last_end_ = end;
}

FairThreads::FairThreads(int threads)
    : all_(threads),
      all_but_one_(std::max(all_.threads() - 1, 1)),
      heavy_worlds_(all_but_one_.threads()),
      builders_(all_but_one_.threads()) {}

absl::Status FairThreads::Tick(Workload& workload,
                               absl::FunctionRef<absl::Status(ParallelFor)> tick) {
  constexpr std::chrono::seconds kLately{2};
  const Workload::Clock::time_point start = Workload::Clock::now();
  if (!workload.heavy()) {
    last_light_ = &workload;
    last_light_time_ = start;
  }
  const bool gives_way =
      workload.heavy() && last_light_ != &workload && start - last_light_time_.load() < kLately;
  const auto timed = [&](ParallelFor threads) {
    const Workload::Clock::time_point began = Workload::Clock::now();
    absl::Status status = tick(threads);
    workload.Add(began, Workload::Clock::now());
    return status;
  };
  if (!gives_way) return timed(all_);

  // The kernel would keep a thread that has woken waiting milliseconds for a busy one.
  const std::lock_guard turn(heavy_worlds_);
  return timed([this](int count, absl::FunctionRef<void(int)> work) {
    all_but_one_(count, [&](int task) {
      work(task);
      std::this_thread::yield();
    });
  });
}

void FairThreads::Turns::lock() {
  std::unique_lock lock(mutex_);
  freed_.wait(lock, [this] { return free_ > 0; });
  --free_;
}

void FairThreads::Turns::unlock() {
  const std::lock_guard lock(mutex_);
  ++free_;
  freed_.notify_one();
}

}  // namespace footfall
