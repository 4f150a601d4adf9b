// Where a world leaves its ticks for those who record it. A tick never waits for a recorder, and a
// world without one captures nothing.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/archive/capture.h"

namespace footfall {

inline constexpr size_t kMaxTapesPerWorld = 4;
inline constexpr size_t kMaxTapeBytes = size_t{64} << 20;

using SharedTick = std::shared_ptr<const CapturedTick>;

// The ticks that one recorder has yet to take. Safe on any thread.
class Tape {
 public:
  // Ends the tape instead, if it is full. `bytes` is the memory that the tick keeps alive.
  void Push(SharedTick tick, size_t bytes);

  // The ticks that it holds are the last.
  void End();
  bool ended() const;

  // Whether `Pop` has something to give, within that time.
  bool Await(std::chrono::milliseconds patience);

  // After the last tick it gives null, or RESOURCE_EXHAUSTED if it ended by being full.
  absl::StatusOr<SharedTick> Pop();

 private:
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::pair<SharedTick, size_t>> ticks_;
  size_t bytes_ = 0;
  std::optional<absl::Status> end_;
};

// A world's tapes, under the world's lock. Each keeps its place for as long as its taker holds it.
class TapeDeck {
 public:
  absl::StatusOr<std::shared_ptr<Tape>> Insert(const std::shared_ptr<const HostedGround>& ground);
  bool Running();
  void Push(CapturedTick tick);
  void EndAll();

 private:
  std::vector<std::weak_ptr<Tape>> tapes_;
  std::weak_ptr<const HostedGround> ground_;  // The last that has been paid for.
};

}  // namespace footfall
