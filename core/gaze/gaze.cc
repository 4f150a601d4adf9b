#include "core/gaze/gaze.h"

#include <utility>

#include "core/compiler.h"

namespace footfall {

FOOTFALL_FLATTEN std::optional<Event> Gaze::Look(const Observer& observer) {
  const Focus before = attention.focus;
  const Notice notice = attention.Attend(observer);
  const Focus& focus = attention.focus;
  is_place = focus.is_seen() || focus.reason == GazeReason::kForced;
  target_m = notice.target_m;
  eyes_target_m = notice.glance_m.value_or(target_m);
  jumped = notice.jumped;
  const bool was_glancing = std::exchange(glancing, notice.glance_m.has_value());
  eyes_jumped = jumped || glancing != was_glancing;

  if (focus == before) return std::nullopt;
  return Event{.type = EventType::kGaze,
               .creature = observer.id,
               .position_m = observer.travel.ToWorld(target_m),
               .reason = focus.reason,
               .target = focus.target,
               .target_kind = notice.kind};
}

}  // namespace footfall
