#include "core/replication/following/event_queue.h"

#include <algorithm>

namespace footfall::replication {
namespace {

constexpr Stamp kMemory =
    3 * kOldestPacket;  // Longer than a record is kept, and is then on its way.
constexpr size_t kMostExpected = 1024;

}  // namespace

void EventQueue::Expect(const Key& key, const Version& version, const Event& event, bool happens) {
  if (event.time_s < from_s_ || expected_.size() >= kMostExpected ||
      (key.stamp <= newest_told_ && std::find(told_.rbegin(), told_.rend(), key) != told_.rend())) {
    return;
  }
  const auto known = std::ranges::find(expected_, key, &Expected::key);
  if (known == expected_.end()) {
    expected_.push_back({key, version, happens, event});
  } else if (version > known->version) {
    *known = {key, version, happens, event};
  }
  next_s_ = std::min(next_s_, event.time_s);
}

void EventQueue::TakeDue(double now_s, std::vector<Event>& events) {
  from_s_ = std::max(from_s_, now_s - TimeOf(kMemory - kStampsPerS));
  if (now_s < next_s_) return;
  next_s_ = std::numeric_limits<double>::infinity();
  if (told_.size() == told_.capacity()) {
    std::erase_if(
        told_, [oldest = StampOf(now_s) - kMemory](const Key& key) { return key.stamp < oldest; });
  }
  std::erase_if(expected_, [&](const Expected& expected) {
    if (expected.event.time_s > now_s) {
      next_s_ = std::min(next_s_, expected.event.time_s);
      return false;
    }
    told_.push_back(expected.key);
    newest_told_ = std::max(newest_told_, expected.key.stamp);
    const bool skipped = expected.event.leg >= 0 && expected.event.time_s <= steps_from_s_;
    if (expected.happens && !skipped) events.push_back(expected.event);
    return true;
  });
}

}  // namespace footfall::replication
