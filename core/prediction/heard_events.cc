#include "core/prediction/heard_events.h"

namespace footfall {
namespace {

bool Alternates(EventType type) {
  using enum EventType;
  return type == kLift || type == kPlant || type == kFall || type == kLand || type == kTouch ||
         type == kRelease;
}

}  // namespace

void HeardEvents::Doubt() {
  for (auto& [limb, last] : last_) last.in_doubt = true;
}

void HeardEvents::KeepNew(std::vector<Event>& events, double now_s) {
  std::erase_if(events, [this](const Event& event) { return !IsNew(event); });
  until_s_ = now_s;
}

// A step that a correction has moved into the past is heard late, rather than not at all.
bool HeardEvents::IsNew(const Event& event) {
  if (!Alternates(event.type)) return event.time_s > until_s_;
  Last& last = last_[{event.leg, event.arm}];
  const bool repeats = last.in_doubt && (event.type == last.type || event.time_s <= last.time_s);
  if (repeats) return false;
  last = {event.type, event.time_s};
  return true;
}

}  // namespace footfall
