// Trigonometry, and turns about the axes, with one creature in each lane.
#pragma once

#include <numbers>

#include "core/math/lane_geometry.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

inline constexpr float kHalfTurnRad = std::numbers::pi_v<float>;

// For |x| under 2^22. The sum has no bits for a fraction.
HWY_INLINE Float Rounded(Float x) { return (x + 0x1.8p23f) - 0x1.8p23f; }

// From -1/2 to 1/2.
HWY_INLINE Float WrapCycles(Float cycles) { return cycles - Rounded(cycles); }

// The same direction, from -pi to pi.
HWY_INLINE Float WrapAngle(Float radians) {
  return radians - 2 * kHalfTurnRad * Rounded(radians * (0.5f / kHalfTurnRad));
}

// Within 4e-6 up to a quarter turn, and within 3e-8 up to an eighth.
HWY_INLINE Float SineSeries(Float x) {
  const Float s = x * x;
  return x + x * s * ((s * (1.0f / 120) - 1.0f / 6) + s * s * (s * (1.0f / 362880) - 1.0f / 5040));
}

HWY_INLINE Float CosOfCycles(Float cycles) {
  return SineSeries(2 * kHalfTurnRad * (0.25f - Abs(WrapCycles(cycles))));
}

struct SineCosine {
  Float sin;
  Float cos;
};

// Within 1e-6. A wide angle is quartered, and doubled twice.
inline SineCosine SinCos(Float radians) {
  const auto series = [](Float x) {
    const Float s = x * x;
    return SineCosine{SineSeries(x), 1 + s * ((s * (1.0f / 24) - 0.5f) +
                                              s * s * (s * (1.0f / 40320) - 1.0f / 720))};
  };
  const auto doubled = [](const SineCosine& half) {
    return SineCosine{2 * half.sin * half.cos, 1 - 2 * half.sin * half.sin};
  };
  const Mask wide = Abs(radians) > kHalfTurnRad / 4;
  if (HWY_LIKELY(!Any(wide))) return series(radians);
  const SineCosine part = series(Select(wide, Clamp(WrapAngle(radians) * 0.25f, -1, 1), radians));
  const SineCosine whole = doubled(doubled(part));
  return {Select(wide, whole.sin, part.sin), Select(wide, whole.cos, part.cos)};
}

// Within 3e-7. The arc tangent is Abramowitz and Stegun's 4.4.49.
inline Float Atan2(Float y, Float x) {
  const Float t = Min(Abs(x), Abs(y)) / Max(Max(Abs(x), Abs(y)), kTinySquare);
  const Float s = t * t;
  const Float fourth = s * s;
  const Float early = (1 - 0.3333314528f * s) + fourth * (0.1999355085f - 0.1420889944f * s);
  const Float late = (0.1065626393f - 0.0752896400f * s) +
                     fourth * ((0.0429096138f - 0.0161657367f * s) + 0.0028662257f * fourth);
  Float angle = t * (early + fourth * fourth * late);
  angle = Select(Abs(y) > Abs(x), kHalfTurnRad / 2 - angle, angle);
  angle = Select(x < 0, kHalfTurnRad - angle, angle);
  return Select(y < 0, -angle, angle);
}

HWY_INLINE Vec3 Horizontal(const Vec3& v) { return {v.x, 0, v.z}; }
HWY_INLINE Float HorizontalSquare(const Vec3& v) { return v.x * v.x + v.z * v.z; }

// A turn about +Y that is applied to many vectors.
struct Heading : SineCosine {
  HWY_INLINE Vec3 forward() const { return {sin, 0, cos}; }
  HWY_INLINE Vec3 ToWorld(const Vec3& v) const {
    return {cos * v.x + sin * v.z, v.y, cos * v.z - sin * v.x};
  }
  HWY_INLINE Vec3 ToLocal(const Vec3& v) const {
    return {cos * v.x - sin * v.z, v.y, cos * v.z + sin * v.x};
  }
};

HWY_INLINE Heading HeadingOf(Float yaw_rad) { return {SinCos(yaw_rad)}; }

HWY_INLINE Quat Yaw(Float radians) {
  const SineCosine half = SinCos(radians * 0.5f);
  return {{0, half.sin, 0}, half.cos};
}

// Turned about +X, which tips the nose down.
HWY_INLINE Vec3 Pitched(const Vec3& v, const SineCosine& by) {
  return {v.x, by.cos * v.y - by.sin * v.z, by.sin * v.y + by.cos * v.z};
}

// A turn about +X after one about +Z, each given by its half angle.
HWY_INLINE Quat PitchAfterBank(const SineCosine& pitch, const SineCosine& bank) {
  return {{pitch.sin * bank.cos, -pitch.sin * bank.sin, pitch.cos * bank.sin},
          pitch.cos * bank.cos};
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
