// What std::max, std::min and std::clamp give, without a branch. g++ makes branches of those when
// a bound is a constant, and in a crowd no such branch can be predicted.
#pragma once

#include <algorithm>

#include "core/compiler.h"

namespace footfall {

#if defined(FOOTFALL_GNU_EXTENSIONS) && defined(__x86_64__)

inline float Max(float a, float b) {
  asm("maxss %1, %0" : "+x"(b) : "x"(a));
  return b;
}

inline float Min(float a, float b) {
  asm("minss %1, %0" : "+x"(b) : "x"(a));
  return b;
}

#else

inline float Max(float a, float b) { return std::max(a, b); }
inline float Min(float a, float b) { return std::min(a, b); }

#endif

inline float Clamped(float x, float least, float most) { return Min(Max(x, least), most); }

}  // namespace footfall
