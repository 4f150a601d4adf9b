// Curves without corners. A corner in a goal becomes a visible snap in a nearly straight knee.
#pragma once

#include <cmath>

#include "core/math/extremes.h"

namespace footfall {

inline float Square(float x) { return x * x; }
inline float Saturate(float x) { return Clamped(x, 0, 1); }

template <typename T>
  requires requires(const T& one) { one - one; }  // A rotation has its own.
T Mix(const T& from, const T& to, float share) {
  return from + (to - from) * share;
}

// From 0 at 0 to 1 at 1, with no speed at either end.
inline float SmoothStep(float x) {
  const float t = Saturate(x);
  return t * t * (3 - 2 * t);
}

// The division does not wait for `x`, and constant ends need none.
inline float SmoothStep(float from, float to, float x) {
  return SmoothStep((x - from) * (1 / (to - from)));
}

// As SmoothStep, with no acceleration at either end: the path of least jerk.
inline float SmootherStep(float x) {
  const float t = Saturate(x);
  return t * t * t * (10 + t * (6 * t - 15));
}

// The greater value, with the corner rounded where the two are within `width`.
inline float SmoothMax(float a, float b, float width) {
  if (width <= 0) return Max(a, b);
  const float overlap = Max(width - std::abs(a - b), 0);
  return Max(a, b) + overlap * overlap / (4 * width);
}

inline float SmoothMin(float a, float b, float width) { return -SmoothMax(-a, -b, width); }

// Follows `x` near zero and approaches `limit` without reaching it.
inline float SoftLimit(float x, float limit) { return x / std::sqrt(1 + Square(x * (1 / limit))); }

}  // namespace footfall
