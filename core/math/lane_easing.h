// The curves of easing.h and the springs of spring.h, with one creature in each lane.
#pragma once

#include "core/math/lane_geometry.h"
#include "core/math/spring.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

HWY_INLINE Float Square(Float x) { return x * x; }
HWY_INLINE Float Saturate(Float x) { return Clamp(x, 0, 1); }
HWY_INLINE Float Mix(Float from, Float to, Float share) { return from + (to - from) * share; }

HWY_INLINE Float SmoothStep(Float x) {
  const Float t = Saturate(x);
  return t * t * (3 - 2 * t);
}
HWY_INLINE Float SmoothStep(Float from, Float to, Float x) {
  return SmoothStep((x - from) * (1 / (to - from)));
}

HWY_INLINE Float SmoothMax(Float a, Float b, Float width) {
  return Max(a, b) + Square(Max(width - Abs(a - b), 0)) / Max(4 * width, kTinySquare);
}
HWY_INLINE Float SmoothMin(Float a, Float b, Float width) { return -SmoothMax(-a, -b, width); }

HWY_INLINE Float SoftLimit(Float x, Float limit) { return x / Sqrt(1 + Square(x * (1 / limit))); }

// Exp(-x) for x from 0 up, within 1e-6: a Padé approximant, to the fourth power.
inline Float Decay(Float x) {
  const Float quarter = Min(x * 0.25f, 5);
  const Float square = quarter * quarter;
  const Float even = 1680 + square * (180 + square);
  const Float odd = quarter * (840 + 20 * square);
  return Square(Square((even - odd) / (even + odd)));
}

struct Damping {
  HWY_INLINE Damping(Float half_life_s, Float step_s)
      : rate(kTimeConstantsPerHalfLife / half_life_s), dt_s(step_s), decay(Decay(rate * step_s)) {}

  Float rate;
  Float dt_s;
  Float decay;
};

HWY_INLINE Float Dot(Float a, Float b) { return a * b; }

template <typename T>
HWY_INLINE Spring<T> AtRest(const T& value) {
  return {value, value * 0};
}

template <typename T>
HWY_INLINE Spring<T> Select(Mask mask, const Spring<T>& yes, const Spring<T>& no) {
  return {Select(mask, yes.value, no.value), Select(mask, yes.velocity, no.velocity)};
}

template <typename T>
inline void Follow(Spring<T>& spring, const std::type_identity_t<T>& goal, const Damping& damping) {
  const T error = spring.value - goal;
  const T pull = (spring.velocity + error * damping.rate) * damping.dt_s;
  const T left = (error + pull) * damping.decay;
  const T velocity = (spring.velocity - pull * damping.rate) * damping.decay;
  const Mask rests = Max(Dot(left, left), Dot(velocity, velocity)) < kRestingSpringSquare;
  spring = Select(rests, AtRest(goal), Spring<T>{goal + left, velocity});
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
