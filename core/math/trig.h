// Elementary functions that give the same bits on every machine, which libm's do not. Each is
// within 3e-7 of the true value, relatively for Exp.
#pragma once

#include <cmath>
#include <numbers>

namespace footfall {

struct SineCosine {
  float sin;
  float cos;
};

namespace trig_internal {

// Good within an eighth of a turn of zero. Terms are paired so that few wait for each other.
inline SineCosine Series(float x) {
  const float s = x * x;
  return {x + x * s * ((s * (1.0f / 120) - 1.0f / 6) + s * s * (s * (1.0f / 362880) - 1.0f / 5040)),
          1 + s * ((s * (1.0f / 24) - 0.5f) + s * s * (s * (1.0f / 40320) - 1.0f / 720))};
}

SineCosine ByQuarters(float radians);
float ByTurns(float radians);

}  // namespace trig_internal

inline SineCosine SinCos(float radians) {
  return std::abs(radians) <= std::numbers::pi_v<float> / 4 ? trig_internal::Series(radians)
                                                            : trig_internal::ByQuarters(radians);
}
inline float Cos(float radians) { return SinCos(radians).cos; }
float Atan2(float y, float x);
float Exp(float x);

// `base` is positive.
float Pow(float base, float exponent);

// The same direction, from -pi to pi.
inline float WrapAngle(float radians) {
  return std::abs(radians) < 3 ? radians : trig_internal::ByTurns(radians);
}

}  // namespace footfall
