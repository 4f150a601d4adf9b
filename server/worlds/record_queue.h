// Where a world leaves its ticks for those who record it. A tick never waits for a recorder, and a
// world without one captures nothing.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/archive/capture.h"

namespace footfall {

inline constexpr size_t kMaxRecordersPerWorld = 4;
inline constexpr size_t kMaxUnsentRecordBytes = size_t{64} << 20;
inline constexpr size_t kMaxResentRecordBytes = size_t{16} << 20;
inline constexpr std::chrono::seconds kRecorderResumeTime{10};

using SharedTick = std::shared_ptr<const CapturedTick>;

// The ticks of one recording. Safe on any thread.
class RecordQueue {
 public:
  // It starts after `last_tick`. One that is `resumable` keeps the last ticks that it has given,
  // since a stream that is cut loses what it had in flight.
  RecordQueue(uint64_t last_tick, bool resumable);

  uint64_t id() const { return id_; }
  bool resumable() const { return resumable_; }

  // Ends the queue instead, if it is full. `bytes` is the memory that the tick keeps alive.
  void Push(SharedTick tick, size_t bytes);

  // The ticks that it holds are the last. With an error, the recording has been cut short.
  void End(const absl::Status& reason = absl::OkStatus());
  bool ended() const;

  // Whether `After` has something to give, within that time.
  bool Await(uint64_t tick, std::chrono::milliseconds patience);

  // The tick that follows that one. After the last it gives null, or why it was cut short.
  absl::StatusOr<SharedTick> After(uint64_t tick);

 private:
  struct Entry {
    SharedTick tick;
    size_t bytes_before = 0;  // Of all the ticks that were pushed before it.
  };

  const uint64_t id_;
  const bool resumable_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Entry> ticks_;
  uint64_t last_tick_;
  size_t pushed_bytes_ = 0;
  size_t given_bytes_ = 0;
  std::optional<absl::Status> end_;
};

// A world's recordings, under the world's lock. Each keeps its place for as long as a call holds
// it, and a resumable one for `kRecorderResumeTime` more.
class RecordQueues {
 public:
  RecordQueues() = default;

  // Goes on with those of `ResumableIds`, in a world that has been loaded at `tick`.
  RecordQueues(std::span<const uint64_t> ids, uint64_t tick);

  absl::StatusOr<std::shared_ptr<RecordQueue>> Start(
      uint64_t tick, const std::shared_ptr<const HostedGround>& ground, bool resumable);
  absl::StatusOr<std::shared_ptr<RecordQueue>> Resume(uint64_t id, uint64_t tick);
  std::vector<uint64_t> ResumableIds() const;

  bool Running();
  void Push(CapturedTick tick);
  void EndAll(const absl::Status& reason);

 private:
  struct Recording {
    std::shared_ptr<RecordQueue> queue;
    std::optional<std::chrono::steady_clock::time_point> left_at;  // While no call holds it.

    // The id and the tick with which it came from another server. They hold only together: after a
    // crash, one checkpoint can lead to two different runs of ticks.
    std::optional<std::pair<uint64_t, uint64_t>> origin;
  };

  std::vector<Recording> recordings_;
  std::weak_ptr<const HostedGround> ground_;  // The last that has been paid for.
};

}  // namespace footfall
