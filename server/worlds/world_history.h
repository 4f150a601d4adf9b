// What a world's creatures looked like in its last moments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>

#include "core/history/history.h"
#include "core/history/packed_tick.h"
#include "proto/session/session.h"

namespace footfall {

// Of one world. Past it, the history reaches back less far than its span.
inline constexpr size_t kMaxHistoryBytes = size_t{256} << 20;

class WorldHistory {
 public:
  explicit WorldHistory(double span_s) : span_s_(span_s), history_(span_s) {}

  // These three are for the holder of the world's lock.
  void OnTick(const Session& session, size_t most_bytes = kMaxHistoryBytes);
  void Clear();
  size_t bytes() const { return bytes_; }

  // Safe on any thread. The copy shares the ticks, and no query on it holds up the next.
  absl::StatusOr<History> Read() const;

 private:
  void Publish(std::shared_ptr<PackedTick> tick, size_t most_bytes);
  std::shared_ptr<PackedTick> TakeSpare();

  const double span_s_;

  std::deque<std::shared_ptr<PackedTick>> ticks_;  // Those of `history_`.
  std::shared_ptr<PackedTick> spare_;              // The last that it let go of.
  size_t bytes_ = 0;
  uint64_t last_tick_ = 0;

  mutable std::mutex mutex_;  // Held only while pointers are copied.
  History history_;
};

}  // namespace footfall
