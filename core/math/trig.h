// Elementary functions that give the same bits on every machine, which libm's do not. Each is
// within 3e-7 of the true value, relatively for Exp.
#pragma once

namespace footfall {

struct SineCosine {
  float sin;
  float cos;
};

SineCosine SinCos(float radians);
inline float Cos(float radians) { return SinCos(radians).cos; }
float Atan2(float y, float x);
float Exp(float x);

// `base` is positive.
float Pow(float base, float exponent);

// The same direction, from -pi to pi.
float WrapAngle(float radians);

}  // namespace footfall
