#include "core/layers/action_player.h"

#include <algorithm>
#include <utility>

#include "core/math/hash.h"

namespace footfall {
namespace {

void AddTravel(const Clip& clip, float from_s, float to_s, bool loops, RootTravel& travel) {
  const RootTravel from = ClipCursor(clip, from_s, loops).Root();
  const RootTravel to = ClipCursor(clip, to_s, loops).Root();
  travel.shift += Heading(travel.yaw_rad - from.yaw_rad).ToWorld(to.shift - from.shift);
  travel.yaw_rad += to.yaw_rad - from.yaw_rad;
}

}  // namespace

bool ActionPlayer::Start(const Action& action, const Rig& rig) {
  const bool restarts = action.start_s || over() || ref.hash != action.clip->id;
  const uint64_t mask_before = HashBytes(mask.joints);
  mask.Assign(action.mask, rig);
  const bool jumps = restarts || weight != action.weight || additive != action.additive ||
                     HashBytes(mask.joints) != mask_before;
  if (restarts) {
    ref = {action.clip};
    time_s = std::min(action.start_s.value_or(0), action.clip->duration_s);
    fresh = true;
  }
  if (restarts || action.ending == Ending::kLoop) ended = false;
  rate = action.rate;
  weight = action.weight;
  ending = action.ending;
  additive = action.additive;
  lets_go = action.lets_go;
  blend_s = action.blend_s;
  return jumps;
}

// A loop that is shorter than the substep passes each marker once.
void ActionPlayer::Advance(const Substep& substep, const Travel& root, RootTravel& travel) {
  const Clip& clip = *ref.clip;
  const bool loops = ending == Ending::kLoop;
  if (ended) return;
  const float from_s = time_s;
  const float to_s = from_s + std::min(rate * substep.dt_s, loops ? clip.duration_s : kMaxClipS);
  const auto emit = [&](EventType type, int marker, float at_s) {
    substep.Emit({.type = type,
                  .position_m = root.place.position_m,
                  .yaw_rad = root.place.yaw_rad,
                  .platform = root.platform,
                  .target = clip.id,
                  .slot = slot,
                  .marker = marker},
                 rate > 0 ? (to_s - at_s) / rate : 0);
  };
  const bool at_start = std::exchange(fresh, false);
  for (int i = 0; i < std::ssize(clip.markers); ++i) {
    const float at_s = clip.markers[i].time_s;
    const bool passed = at_s < from_s || (at_s == from_s && !at_start);
    const float next_s = passed ? at_s + clip.duration_s : at_s;
    if ((!passed || loops) && next_s <= to_s && (!passed || next_s > from_s))
      emit(EventType::kMarker, i, next_s);
  }

  time_s = std::min(to_s, clip.duration_s);
  AddTravel(clip, from_s, time_s, loops, travel);
  if (to_s < clip.duration_s) return;
  if (loops) {
    time_s = to_s - clip.duration_s;
    return AddTravel(clip, 0, time_s, loops, travel);
  }
  ended = true;
  emit(EventType::kActionEnd, -1, clip.duration_s);
}

}  // namespace footfall
