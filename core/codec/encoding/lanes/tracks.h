#pragma once

#include "core/codec/encoding/encoder_rows.h"
#include "core/math/lane_geometry.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

using Ints = hn::RebindToSigned<LaneTag>;
constexpr int kMantissaBits = 23;
constexpr int kExponentBias = 127;

// Of the whole part of a number that is not negative.
HWY_INLINE Float BitWidth(Float a) {
  const auto exponent = hn::ShiftRight<kMantissaBits>(hn::BitCast(Ints(), a.raw));
  return Max(Float(hn::ConvertTo(LaneTag(), exponent)) - (kExponentBias - 1), 0);
}

// Whether a joint has its tracks. One that does not idle always has.
HWY_INLINE Mask IsAwake(const codec::EncoderRows& batch, int idler, int first) {
  return Float(0) < (idler == codec::kNone ? Float(1) : Load(batch.frames_awake[idler], first));
}

HWY_INLINE Vec3 Scaled(const Vec3& a, const Vec3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
