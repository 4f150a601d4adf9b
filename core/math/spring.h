// A critically damped spring in closed form, so that the tick rate does not show.
#pragma once

#include <type_traits>

#include "core/compiler.h"
#include "core/math/trig.h"

namespace footfall {

// A spring at rest covers half of its way in this many of its time constants.
inline constexpr float kTimeConstantsPerHalfLife = 1.678347f;

// A spring stops once this near its goal, or it would decay into denormal numbers, which are slow.
inline constexpr float kRestingSpringSquare = 1e-18f;

// How far a spring runs behind a steadily moving goal whose velocity it is not told.
constexpr float SpringLag(float half_life_s) { return 2 * half_life_s / kTimeConstantsPerHalfLife; }

// Exp(-x) for x from 0 up, within 1e-6. Most springs need only the quick Padé approximant.
inline float Decay(float x) {
  if (x > 1.25f) [[unlikely]]
    return Exp(-x);
  const float square = x * x;
  const float even = 1680 + square * (180 + square);
  const float odd = x * (840 + 20 * square);
  return (even - odd) / (even + odd);
}

// One step's constants, which springs of one half-life share.
struct Damping {
  Damping(float half_life_s, float step_s)
      : rate(kTimeConstantsPerHalfLife / half_life_s), dt_s(step_s), decay(Decay(rate * step_s)) {}

  float rate;
  float dt_s;
  float decay;
};

template <typename T>
struct Spring {
  static T Zero() {
    if constexpr (std::is_arithmetic_v<T>) {
      return 0;
    } else {
      return T::Zero();
    }
  }

  FOOTFALL_ALWAYS_INLINE void Follow(const T& goal, const Damping& damping) {
    const T error = value - goal;
    const T pull = (velocity + error * damping.rate) * damping.dt_s;
    value = goal + (error + pull) * damping.decay;
    velocity = (velocity - pull * damping.rate) * damping.decay;
    if (IsNegligible(velocity) && IsNegligible(value - goal)) *this = {goal};
  }

  // `goal` is where the goal is at the end of the step.
  void Follow(const T& goal, const Damping& damping, const T& goal_velocity) {
    Spring lag = {value - goal + goal_velocity * damping.dt_s, velocity - goal_velocity};
    lag.Follow(Zero(), damping);
    *this = {goal + lag.value, goal_velocity + lag.velocity};
  }

  static bool IsNegligible(const T& difference) {
    if constexpr (std::is_arithmetic_v<T>) {
      return difference * difference < kRestingSpringSquare;
    } else {
      return difference.squaredNorm() < kRestingSpringSquare;
    }
  }

  void Visit(auto& field) {
    field("value", value);
    field("velocity", velocity);
  }

  T value = Zero();
  T velocity = Zero();
};

}  // namespace footfall
