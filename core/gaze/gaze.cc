#include "core/gaze/gaze.h"

#include <utility>

#include "core/compiler.h"

namespace footfall {
namespace {

Notice FollowPlan(const GazePlan& plan, const Observer& observer, Attention& attention) {
  Notice notice = {.jumped = plan.focus != attention.focus ||
                             (!plan.seen_m && plan.idle_point != attention.idle_point)};
  attention.focus = plan.focus;
  attention.idle_point = plan.idle_point;
  notice.target_m =
      plan.seen_m ? observer.frame.ToLocal(*plan.seen_m) : attention.UnseenTarget(observer);
  if (plan.glance_m) notice.glance_m = observer.frame.ToLocal(*plan.glance_m);
  return notice;
}

}  // namespace

GazePlan Gaze::Plan(const BodyFrame& frame) const {
  GazePlan plan = {attention.focus, attention.idle_point};
  if (is_place) plan.seen_m = frame.ToWorld(target_m);
  if (glancing) plan.glance_m = frame.ToWorld(eyes_target_m);
  return plan;
}

FOOTFALL_FLATTEN std::optional<Event> Gaze::Look(const Observer& observer,
                                                 const std::optional<GazePlan>& plan) {
  const Focus before = attention.focus;
  const Notice notice = plan ? FollowPlan(*plan, observer, attention) : attention.Attend(observer);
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
               .position_m = observer.frame.ToWorld(target_m),
               .reason = focus.reason,
               .target = focus.target,
               .target_kind = notice.kind};
}

}  // namespace footfall
