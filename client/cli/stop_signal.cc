#include "client/cli/stop_signal.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace footfall {
namespace {

constexpr std::chrono::milliseconds kStopGlance{20};  // A handler may not wake a waiting thread.

std::atomic<bool> stop_requested = false;

}  // namespace

StopSignal::StopSignal() {
  stop_requested = false;
  struct sigaction action = {};
  action.sa_handler = [](int /*signal*/) { stop_requested = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  sigaction(SIGINT, &action, &old_interrupt_);
  sigaction(SIGTERM, &action, &old_terminate_);

  // A terminal that closes may send two of these, and `nohup` asks that they be ignored.
  action.sa_flags = SA_RESTART;
  sigaction(SIGHUP, nullptr, &old_hang_up_);
  if (old_hang_up_.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

StopSignal::~StopSignal() {
  sigaction(SIGINT, &old_interrupt_, nullptr);
  sigaction(SIGTERM, &old_terminate_, nullptr);
  sigaction(SIGHUP, &old_hang_up_, nullptr);
}

absl::Status StopSignal::status() const {
  return stop_requested ? absl::CancelledError("interrupted") : absl::OkStatus();
}

absl::Status StopSignal::SleepUntil(std::chrono::steady_clock::time_point end) const {
  using Clock = std::chrono::steady_clock;
  while (!stop_requested && Clock::now() < end) {
    std::this_thread::sleep_until(std::min(end, Clock::now() + kStopGlance));
  }
  return status();
}

std::jthread StopSignal::OnStop(std::function<void()> interrupt) const {
  return std::jthread([this, interrupt = std::move(interrupt)](const std::stop_token& done) {
    while (status().ok() && !done.stop_requested()) std::this_thread::sleep_for(kStopGlance);
    interrupt();
  });
}

}  // namespace footfall
