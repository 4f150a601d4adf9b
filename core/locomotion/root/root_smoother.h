// Many controllers turn or reverse a root within a tick, and a remote player's root moves only when
// a packet comes. A body cannot do that. It stays exactly on a root that moves believably, and lets
// any other get away from it for a moment.
#pragma once

#include "core/math/rotation.h"
#include "core/math/spring.h"

namespace footfall {

struct Place {
  Point position_m = Point::Zero();
  float yaw_rad = 0;
};

// A difference that dies away with no jump in its acceleration: a filter with three equal poles.
template <typename T>
struct Lag {
  void Visit(auto& field) {
    field("value", value);
    field("velocity", velocity);
    field("acceleration", acceleration);
  }

  T value = Spring<T>::Zero();
  T velocity = Spring<T>::Zero();
  T acceleration = Spring<T>::Zero();
};

struct Nimbleness {
  float unit_s;   // A body takes a few of these to catch up. With zero it believes every move.
  float agility;  // A factor on how fast it turns to do so.
};

struct RootSmoother {
  // Where the root was last, given where the body is.
  Place RootOf(const Place& body) const {
    return lags ? Place{Moved(body.position_m, -shift_m.value), body.yaw_rad - turn_rad.value}
                : body;
  }

  // Where the body goes as the root goes from one place to the next.
  Place Follow(const Place& from, const Place& to, const Nimbleness& body, float dt_s);

  void Visit(auto& field) {
    field("knows_motion", knows_motion);
    field("lags", lags);
    field("root_velocity", root_mps);
    field("believed_turn", believed_radps);
    field("shift", shift_m);
    field("turn", turn_rad);
  }

  bool knows_motion = false;  // The first move after a cut is believed.
  bool lags = false;
  Vec3 root_mps = Vec3::Zero();
  float believed_radps = 0;
  Lag<float> turn_rad;  // Of the body from the root,
  Lag<Vec3> shift_m;    // and in the world's axes.
};

}  // namespace footfall
