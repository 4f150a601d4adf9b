#include "core/gaze/gaze.h"

#include <utility>

#include "core/compiler.h"

namespace footfall {
namespace {

constexpr float kLeanBeats = 1.1f;  // A half-life. The body follows well after the head.

}  // namespace

FOOTFALL_FLATTEN std::optional<Event> Gaze::Look(const Observer& observer) {
  const Focus before = attention.focus;
  const Notice notice = attention.Attend(observer);
  const Focus& focus = attention.focus;
  const bool is_place = focus.is_seen() || focus.reason == GazeReason::kForced;
  target_m = notice.target_m;

  // An idle point, or the way ahead, is a direction: the head's own bobbing does not change it.
  const Vec3& from_m = is_place ? head_m : observer.body.head_m;
  head.Follow(target_m - from_m, notice.jumped, observer);
  const bool was_glancing = std::exchange(glancing, notice.glance_m.has_value());
  eyes.Follow(notice.glance_m.value_or(target_m) - from_m,
              notice.jumped || glancing != was_glancing, observer);

  const Vec3 lean = is_place ? Vec3(Direction() * observer.settings.lean_m) : Vec3::Zero();
  if (observer.cut) lean_m = {lean};
  lean_m.Follow(lean, observer.Ease(kLeanBeats));

  if (focus == before) return std::nullopt;
  const Travel& travel = observer.travel;
  return Event{.type = EventType::kGaze,
               .creature = observer.id,
               .position_m = Moved(travel.place.position_m, travel.heading.ToWorld(target_m)),
               .reason = focus.reason,
               .target = focus.target,
               .target_kind = notice.kind};
}

}  // namespace footfall
