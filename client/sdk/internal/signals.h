// What a link's thread waits for: its stream, the game, or the clock.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

#include "grpcpp/alarm.h"
#include "grpcpp/completion_queue.h"

namespace footfall {

enum class Signal : uint8_t { kTimeout, kWoken, kStarted, kRead, kWritten, kFinished };

// What to hand gRPC with an operation, for `Signals::Next` to give that signal when it is done.
void* TagOf(Signal signal);

class Signals {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr Clock::time_point kNever = Clock::time_point::max();

  struct Arrival {
    Signal signal = Signal::kTimeout;
    bool ok = false;
  };

  Signals() = default;
  Signals(const Signals&) = delete;
  Signals& operator=(const Signals&) = delete;
  ~Signals();

  // For the game's thread. Neither blocks.
  void Wake();
  void Stop();

  // For the link's thread. Only `Stop` cuts a pause short.
  Arrival Next(Clock::time_point deadline);
  void Pause(Clock::duration time);
  bool stopping() const { return stopping_; }
  grpc::CompletionQueue* queue() { return &queue_; }

 private:
  grpc::CompletionQueue queue_;
  grpc::Alarm alarm_;
  std::atomic<bool> alarm_set_ = false;
  std::atomic<bool> stopping_ = false;
};

}  // namespace footfall
