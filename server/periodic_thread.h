#pragma once

#include <chrono>
#include <functional>
#include <thread>

namespace footfall {

// When beats fall due. A beat that runs into the next moves all later ones, so none is made up for.
class PeriodicSchedule {
 public:
  using Clock = std::chrono::steady_clock;

  // Left free after an overrun, or the callers that wait for the world's lock would never get it.
  static constexpr std::chrono::milliseconds kRest{1};

  PeriodicSchedule(double rate_hz, Clock::time_point start);

  Clock::time_point due() const { return due_; }

  // Moves on from the beat that ended at `now`, and returns whether it overran.
  bool Advance(Clock::time_point now);

 private:
  Clock::duration period_;
  Clock::time_point due_;
};

// Calls `beat` at a fixed rate, and `overran` after each late one, until the thread is destroyed.
std::jthread StartPeriodicThread(double rate_hz, std::function<void()> beat,
                                 std::function<void()> overran);

}  // namespace footfall
