#include "server/sharing/watch/event_log.h"

#include <algorithm>
#include <utility>

#include "proto/wire/outputs.h"
#include "server/sharing/watch/picture.h"

namespace footfall {

void EventLog::Add(const World& world, const std::vector<Event>& events) {
  if (events.empty()) return;
  auto batch = std::make_shared<EventBatch>();
  batch->entries.reserve(events.size());
  for (const Event& event : events) {
    v1::NumberedEvent message;
    message.set_number(++last_);
    ToProto(event, *message.mutable_event());
    batch->entries.push_back({last_, event.creature,
                              InWorld(world, event.position_m, event.platform),
                              message.SerializeAsString()});
  }
  batches_.push_back(std::move(batch));
  while (batches_.size() > 1 && last_ - batches_.front()->entries.front().number >= capacity_) {
    batches_.pop_front();
  }
}

EventLog::Batches EventLog::After(uint64_t number) const {
  const auto newest = [](const auto& batch) { return batch->entries.back().number; };
  return {std::ranges::upper_bound(batches_, number, {}, newest), batches_.end()};
}

}  // namespace footfall
