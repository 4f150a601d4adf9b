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
  absl::Status status = gives_way ? TickInTurn(tick) : tick(all_);
  workload.Add(start, Workload::Clock::now());
  return status;
}

// The kernel would let a busy thread finish its slice, of milliseconds, before one that has woken.
absl::Status FairThreads::TickInTurn(absl::FunctionRef<absl::Status(ParallelFor)> tick) {
  const Turn turn(heavy_worlds_);
  return tick([this](int count, absl::FunctionRef<void(int)> work) {
    all_but_one_(count, [&](int task) {
      work(task);
      std::this_thread::yield();
    });
  });
}

}  // namespace footfall
