#include "server/watch/event_log.h"

#include <algorithm>
#include <utility>

#include "proto/wire/outputs.h"
#include "server/watch/encoded_frame.h"

namespace footfall {
namespace {

// A gaze's own place is its target's, which may be far from the creature.
Point WhereItHappened(const Session& session, const Event& event) {
  if (event.type != EventType::kGaze)
    return InWorld(session.world(), event.position_m, event.platform);
  const Root& root =
      std::ranges::lower_bound(session.outputs().poses, event.creature, {}, &CreaturePose::id)
          ->root;
  return InWorld(session.world(), root.position_m, root.platform);
}

}  // namespace

void EventLog::Add(const Session& session, const std::vector<Event>& events) {
  if (events.empty()) return;
  auto batch = std::make_shared<EventBatch>();
  batch->entries.reserve(events.size());
  for (const Event& event : events) {
    v1::NumberedEvent message;
    message.set_number(++last_);
    ToProto(event, *message.mutable_event());
    batch->entries.push_back(
        {last_, event.creature, WhereItHappened(session, event), message.SerializeAsString()});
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
