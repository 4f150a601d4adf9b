// How a root moved in a tick, against what it stands on. The springs of ears and tails live in the
// root's frame, and need this to be left behind.
#pragma once

#include <algorithm>

#include "core/locomotion/root/travel.h"
#include "core/math/plain.h"

namespace footfall {

struct RootDelta {
  void Record(const Place& from, const Travel& travel, float tick_beats, bool cut) {
    moved_m = -travel.ToLocal(from.position_m);
    turned_rad = WrapAngle(travel.place.yaw_rad - from.yaw_rad);
    beats = tick_beats;
    age = cut ? 0 : std::min(age, 1) + 1;
  }

  void Visit(auto& field) { field("age", age, Within{-1, 2}); }

  Vec3 moved_m = Vec3::Zero();
  float turned_rad = 0;
  float beats = 1;
  int age = -1;  // Ticks since the last cut, up to 2.
};

}  // namespace footfall
