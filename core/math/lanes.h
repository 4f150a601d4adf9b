// One float for each of several creatures. It offers only operations that give the same bits on
// every instruction set. Code that includes this is compiled once for each of them.
#pragma once

#include <hwy/highway.h>

#include "core/compiler.h"
#include "core/math/extremes.h"
#include "core/math/rows.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using LaneTag = hn::CappedTag<float, kRowWidth>;

inline constexpr int kLanes = hn::MaxLanes(LaneTag());

struct alignas(kLanes * sizeof(float)) Float {
  Float() = default;
  HWY_INLINE Float(float all) : raw(hn::Set(LaneTag(), all)) {}
  HWY_INLINE explicit Float(hn::Vec<LaneTag> lanes) : raw(lanes) {}

  hn::Vec<LaneTag> raw;
};

struct Mask {
  Mask() = default;
  HWY_INLINE Mask(hn::Mask<LaneTag> lanes) : raw(lanes) {}

  hn::Mask<LaneTag> raw;
};

HWY_INLINE Float operator+(Float a, Float b) { return Float(hn::Add(a.raw, b.raw)); }
HWY_INLINE Float operator-(Float a, Float b) { return Float(hn::Sub(a.raw, b.raw)); }
HWY_INLINE Float operator*(Float a, Float b) { return Float(hn::Mul(a.raw, b.raw)); }
HWY_INLINE Float operator/(Float a, Float b) { return Float(hn::Div(a.raw, b.raw)); }
HWY_INLINE Float operator-(Float a) { return Float(hn::Neg(a.raw)); }
HWY_INLINE Mask operator<(Float a, Float b) { return {hn::Lt(a.raw, b.raw)}; }

HWY_INLINE Mask operator<=(Float a, Float b) { return {hn::Le(a.raw, b.raw)}; }
HWY_INLINE Mask operator>(Float a, Float b) { return b < a; }
HWY_INLINE Mask operator>=(Float a, Float b) { return b <= a; }
HWY_INLINE Mask operator&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
HWY_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask operator^(Mask a, Mask b) { return {hn::Xor(a.raw, b.raw)}; }
HWY_INLINE Mask operator!(Mask a) { return {hn::Not(a.raw)}; }
HWY_INLINE Mask InAllLanes(bool value) { return Float(0) < (value ? 1.0f : 0.0f); }
HWY_INLINE Float Sqrt(Float a) { return Float(hn::Sqrt(a.raw)); }
HWY_INLINE Float Abs(Float a) { return Float(hn::Abs(a.raw)); }
#if HWY_TARGET == HWY_NEON
// Of two zeros the others give the second, and NEON's own instructions would go by the signs.
HWY_INLINE Float Min(Float a, Float b) { return Float(hn::IfThenElse((a < b).raw, a.raw, b.raw)); }
HWY_INLINE Float Max(Float a, Float b) { return Float(hn::IfThenElse((b < a).raw, a.raw, b.raw)); }
#elif HWY_TARGET == HWY_SCALAR
// Highway's own would branch, to look for a NaN.
HWY_INLINE Float Min(Float a, Float b) { return footfall::Min(b.raw.raw, a.raw.raw); }
HWY_INLINE Float Max(Float a, Float b) { return footfall::Max(b.raw.raw, a.raw.raw); }
#else
HWY_INLINE Float Min(Float a, Float b) { return Float(hn::Min(a.raw, b.raw)); }
HWY_INLINE Float Max(Float a, Float b) { return Float(hn::Max(a.raw, b.raw)); }
#endif
HWY_INLINE Float Clamp(Float a, Float low, Float high) { return Min(Max(a, low), high); }
// To the nearest whole number, for one that is under 2^31.
HWY_INLINE Float Whole(Float a) { return Float(hn::ConvertTo(LaneTag(), hn::NearestInt(a.raw))); }
HWY_INLINE Float Select(Mask mask, Float yes, Float no) {
  return Float(hn::IfThenElse(mask.raw, yes.raw, no.raw));
}

// For skipping work whose result no lane would select.
HWY_INLINE bool Any(Mask mask) { return !hn::AllFalse(LaneTag(), mask.raw); }

// Max(x, 0), with the corner rounded where x is within `width` of zero.
HWY_INLINE Float SmoothPositive(Float x, Float width) {
  const Float overlap = Max(width - Abs(x), 0);
  return Max(x, 0) + overlap * overlap / (4 * width);
}

// `first` is a multiple of kLanes.
HWY_INLINE Float Load(const Row& row, int first) { return Float(hn::Load(LaneTag(), &row[first])); }

// Adding zero clears the sign of a zero, which is all that work with no weight may change.
HWY_INLINE void Store(Float value, Row& row, int first) {
  hn::Store((value + 0).raw, LaneTag(), &row[first]);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
