// Keeps things to a rate, with a second's worth allowed at once. Safe on any thread.
#pragma once

#include <algorithm>
#include <chrono>
#include <mutex>
#include <thread>

namespace footfall {

class Pacer {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Pacer(int per_s) : period_(kBurst / per_s) {}

  // Counts one more, unless that is too soon.
  bool Admit(Clock::time_point now = Clock::now()) {
    const std::lock_guard lock(mutex_);
    const Clock::time_point paid_until = std::max(paid_until_, now) + period_;
    if (paid_until > now + kBurst) return false;
    paid_until_ = paid_until;
    return true;
  }

  void AwaitTurn() {
    while (!Admit()) std::this_thread::sleep_for(period_);
  }

 private:
  static constexpr Clock::duration kBurst = std::chrono::seconds(1);

  const Clock::duration period_;
  std::mutex mutex_;
  Clock::time_point paid_until_;
};

}  // namespace footfall
