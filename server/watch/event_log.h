// A world's latest events, numbered from 1, for watchers that are behind or have come back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "proto/session/session.h"

namespace footfall {

// The events of one tick.
struct EventBatch {
  struct Entry {
    uint64_t number = 0;
    CreatureId creature = 0;
    Point world_m = Point::Zero();  // Watchers whose region holds this place are told.
    std::string bytes;              // A NumberedEvent, serialised once for all watchers.
  };
  std::vector<Entry> entries;  // Never empty.
};

class EventLog {
 public:
  using Batches = std::vector<std::shared_ptr<const EventBatch>>;

  // It keeps whole ticks up to this many events, and the newest tick however many that has.
  explicit EventLog(size_t capacity, uint64_t last = 0, const Batches& kept = {})
      : capacity_(capacity), last_(last), batches_(kept.begin(), kept.end()) {}

  void Add(const Session& session, const std::vector<Event>& events);

  // Numbers events without keeping them. No events may have been added before.
  void Skip(size_t count) { last_ += count; }

  uint64_t last() const { return last_; }

  // Those that hold an event after `number`, oldest first.
  Batches After(uint64_t number) const;

 private:
  size_t capacity_;
  uint64_t last_;
  std::deque<std::shared_ptr<const EventBatch>> batches_;
};

}  // namespace footfall
