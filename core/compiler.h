// The compiler extensions that core/ uses, each with a fallback that gives the same results.
// Define FOOTFALL_NO_EXTENSIONS to get the fallbacks from any compiler.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(__GNUC__) && !defined(FOOTFALL_NO_EXTENSIONS)
#define FOOTFALL_GNU_EXTENSIONS
#endif

#if defined(FOOTFALL_GNU_EXTENSIONS)
#define FOOTFALL_ALWAYS_INLINE [[gnu::always_inline]]
#define FOOTFALL_NOINLINE [[gnu::noinline]]
#define FOOTFALL_FLATTEN [[gnu::flatten]]
#define FOOTFALL_COLD [[gnu::cold]]
#define FOOTFALL_UNROLL_3 _Pragma("GCC unroll 3")
#define FOOTFALL_PREFETCH(address) __builtin_prefetch(address)
#else
#define FOOTFALL_ALWAYS_INLINE
#define FOOTFALL_NOINLINE
#define FOOTFALL_FLATTEN
#define FOOTFALL_COLD
#define FOOTFALL_UNROLL_3
#define FOOTFALL_PREFETCH(address) static_cast<void>(address)
#endif

// Room for `count` of a lane type, at least until the calling block ends. The stack keeps it warm
// in the cache from one block of creatures to the next, and takes only what the rig needs.
// NOLINTBEGIN(bugprone-macro-parentheses): `Type` is a type.
#if defined(FOOTFALL_GNU_EXTENSIONS)
#define FOOTFALL_ON_STACK(Type, count) \
  static_cast<Type*>(__builtin_alloca_with_align((count) * sizeof(Type), 8 * alignof(Type)))
#else
#if defined(_WIN32)
#include <malloc.h>
#else
#include <alloca.h>
#endif
#define FOOTFALL_ON_STACK(Type, count) \
  ::footfall::AlignUp<Type>(alloca((count) * sizeof(Type) + alignof(Type)))
#endif
// NOLINTEND(bugprone-macro-parentheses)

namespace footfall {

template <typename Type>
Type* AlignUp(void* room) {
  const size_t excess = reinterpret_cast<uintptr_t>(room) % alignof(Type);
  return reinterpret_cast<Type*>(static_cast<char*>(room) + alignof(Type) - excess);
}

inline uint64_t ByteSwap(uint64_t word) {
#if defined(FOOTFALL_GNU_EXTENSIONS)
  return __builtin_bswap64(word);
#else
  uint64_t swapped = 0;
  for (size_t i = 0; i < sizeof word; ++i, word >>= 8) swapped = (swapped << 8) | (word & 0xff);
  return swapped;
#endif
}

}  // namespace footfall
