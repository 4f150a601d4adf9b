#include "server/periodic_thread.h"

#include <condition_variable>
#include <mutex>
#include <utility>

namespace footfall {

PeriodicSchedule::PeriodicSchedule(double rate_hz, Clock::time_point start)
    : period_(std::chrono::round<Clock::duration>(std::chrono::duration<double>(1 / rate_hz))),
      due_(start + period_) {}

bool PeriodicSchedule::Advance(Clock::time_point now) {
  due_ += period_;
  if (now <= due_) return false;
  due_ = now + kRest;
  return true;
}

std::jthread StartPeriodicThread(double rate_hz, std::function<void()> beat,
                                 std::function<void()> overran) {
  return std::jthread(
      [rate_hz, beat = std::move(beat), overran = std::move(overran)](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any sleep;
        PeriodicSchedule schedule(rate_hz, PeriodicSchedule::Clock::now());
        const auto stopped = [&] { return stop.stop_requested(); };
        while (!sleep.wait_until(lock, stop, schedule.due(), stopped)) {
          beat();
          if (schedule.Advance(PeriodicSchedule::Clock::now())) overran();
        }
      });
}

}  // namespace footfall
