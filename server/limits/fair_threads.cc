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
      heavy_worlds_(all_but_one_.threads(), std::chrono::milliseconds(200)),
      builders_(all_but_one_.threads(), std::chrono::seconds(2)) {}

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
  const auto giving_way = [this](int count, absl::FunctionRef<void(int)> work) {
    all_but_one_(count, [&](int task) {
      work(task);
      std::this_thread::yield();
    });
  };
  return heavy_worlds_.Run([&] { return timed(giving_way); });
}

FairThreads::Turns::Turn FairThreads::Turns::Begin() {
  std::unique_lock lock(mutex_);
  while (ends_.size() >= count_) {
    const Clock::time_point next_end = *std::prev(ends_.end(), static_cast<ptrdiff_t>(count_));
    if (next_end <= Clock::now()) break;
    freed_.wait_until(lock, next_end);
  }
  return ends_.insert(ends_.end(), Clock::now() + length_);
}

void FairThreads::Turns::End(Turn turn) {
  const std::lock_guard lock(mutex_);
  ends_.erase(turn);
  freed_.notify_one();
}

}  // namespace footfall
