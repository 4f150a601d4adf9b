// The ranges of the format in docs/codec.md.
#pragma once

#include <cstdint>

namespace footfall::codec {

inline constexpr int kMaxRefinement = 3;
inline constexpr int kMaxOrder = 15;
inline constexpr int32_t kMaxCentre = 1 << 24;

// A number is a Rice code of some order. One too large for its order is written out after an
// escape, so that a stale order costs a few bits and never thousands.
inline constexpr uint32_t kEscapeZeros = 8;
inline constexpr int kWidthBits = 5;

inline constexpr int kMostAppendedBits = 56;  // By a `BitWriter`, at once.

}  // namespace footfall::codec
