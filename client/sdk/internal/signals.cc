#include "client/sdk/internal/signals.h"

#include <array>

namespace footfall {
namespace {

constexpr std::array kSignalTags = {Signal::kTimeout, Signal::kWoken,   Signal::kStarted,
                                    Signal::kRead,    Signal::kWritten, Signal::kFinished};

// gRPC's own conversion takes only the system's clock, which may be set back.
gpr_timespec MonotonicTime(Signals::Clock::time_point time) {
  if (time == Signals::kNever) return gpr_inf_future(GPR_CLOCK_MONOTONIC);
  const std::chrono::nanoseconds wait = time - Signals::Clock::now();
  return gpr_time_add(gpr_now(GPR_CLOCK_MONOTONIC),
                      gpr_time_from_nanos(wait.count(), GPR_TIMESPAN));
}

}  // namespace

void* TagOf(Signal signal) {
  return const_cast<Signal*>(&kSignalTags.at(static_cast<size_t>(signal)));
}

Signals::~Signals() {
  queue_.Shutdown();
  void* tag = nullptr;
  for (bool ok = false; queue_.Next(&tag, &ok);) continue;
}

void Signals::Wake() {
  if (alarm_set_.exchange(true)) return;
  alarm_.Set(&queue_, gpr_inf_past(GPR_CLOCK_MONOTONIC), TagOf(Signal::kWoken));
}

void Signals::Stop() {
  stopping_ = true;
  Wake();
}

Signals::Arrival Signals::Next(Clock::time_point deadline) {
  void* tag = nullptr;
  bool ok = false;
  if (queue_.AsyncNext(&tag, &ok, MonotonicTime(deadline)) != grpc::CompletionQueue::GOT_EVENT) {
    return {};
  }
  const Signal signal = *static_cast<const Signal*>(tag);
  if (signal == Signal::kWoken) alarm_set_ = false;
  return {signal, ok};
}

void Signals::Pause(Clock::duration time) {
  const Clock::time_point end = Clock::now() + time;
  while (!stopping_ && Clock::now() < end) Next(end);
}

}  // namespace footfall
