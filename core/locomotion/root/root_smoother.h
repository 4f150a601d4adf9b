// Many controllers turn or reverse a root within a tick, and a remote player's root moves only when
// a packet comes. A body cannot do that. It stays exactly on a root that moves believably, and lets
// any other get away from it for a moment.
#pragma once

#include <optional>

#include "core/math/field_limits.h"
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
  // The exact solution, (a + bt + ct²) exp(-rt), so that the tick rate does not show.
  void DieAway(const T& goal, float rate, float dt_s) {
    const T a = value - goal;
    const T b = velocity + a * rate;
    const T c = (acceleration + (velocity + b) * rate) * 0.5f;
    const T curve = a + (b + c * dt_s) * dt_s;
    const T slope = b + c * (2 * dt_s);
    const float decay = Decay(rate * dt_s);
    *this = {goal + curve * decay, (slope - curve * rate) * decay,
             (c * 2 - (slope * 2 - curve * rate) * rate) * decay};
  }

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

inline constexpr float kStaggerRatePerBeat = 1.3f;  // Lower reels farther, and for longer.

struct RootSmoother {
  bool off_root() const { return lags || stagger_m; }
  Vec3 off_root_m() const {
    return stagger_m ? Vec3(shift_m.value + stagger_m->value) : shift_m.value;
  }

  // Where the root was last, given where the body is.
  Place RootOf(const Place& body) const {
    return off_root() ? Place{Moved(body.position_m, -off_root_m()), body.yaw_rad - turn_rad.value}
                      : body;
  }

  // Into other axes.
  void Turn(const Heading& by) {
    root_mps = by.ToWorld(root_mps);
    for (Lag<Vec3>* lag : {&shift_m, stagger_m ? &*stagger_m : nullptr}) {
      if (lag == nullptr) continue;
      *lag = {by.ToWorld(lag->value), by.ToWorld(lag->velocity), by.ToWorld(lag->acceleration)};
    }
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
    field("stagger", stagger_m, OmittedIfAbsent());
  }

  bool knows_motion = false;  // The first move after a cut is believed.
  bool lags = false;
  Vec3 root_mps = Vec3::Zero();
  float believed_radps = 0;
  Lag<float> turn_rad;                 // Of the body from the root,
  Lag<Vec3> shift_m;                   // and in the world's axes.
  std::optional<Lag<Vec3>> stagger_m;  // A further shift, after a shove.
};

}  // namespace footfall
