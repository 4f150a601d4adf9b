#pragma once

#include <chrono>
#include <csignal>
#include <functional>
#include <thread>

#include "absl/status/status.h"

namespace footfall {

// While this lives, a first Ctrl-C, SIGTERM or SIGHUP shows in `status`, so that work can tidy up.
class StopSignal {
 public:
  StopSignal();
  StopSignal(const StopSignal&) = delete;
  StopSignal& operator=(const StopSignal&) = delete;
  ~StopSignal();

  absl::Status status() const;

  // A stop cuts the sleep short. Gives `status`.
  absl::Status SleepUntil(std::chrono::steady_clock::time_point end) const;

  // Calls `interrupt` on a thread of its own at a stop, or when that thread is destroyed.
  std::jthread OnStop(std::function<void()> interrupt) const;

 private:
  struct sigaction old_interrupt_ = {};
  struct sigaction old_terminate_ = {};
  struct sigaction old_hang_up_ = {};
};

}  // namespace footfall
