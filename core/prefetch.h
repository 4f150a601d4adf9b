// A crowd does not fit in a core's cache. Lines that are asked for at once arrive together.
#pragma once

#include <cstddef>
#include <span>

#include "core/compiler.h"

namespace footfall {

// g++ takes a function that only prefetches for one with no effect, and drops the calls to it. So
// these are always inlined, and so must be any function that does nothing but call them.
template <typename T>
FOOTFALL_ALWAYS_INLINE inline void Prefetch(std::span<const T> items) {
  constexpr size_t kCacheLineBytes = 64;
  const std::span<const std::byte> bytes = std::as_bytes(items);
  for (size_t i = 0; i < bytes.size(); i += kCacheLineBytes) FOOTFALL_PREFETCH(&bytes[i]);
  if (alignof(T) < kCacheLineBytes && !bytes.empty()) FOOTFALL_PREFETCH(&bytes.back());
}

// From the start of one part of an object up to the start of another.
FOOTFALL_ALWAYS_INLINE inline void PrefetchBetween(const auto& first, const auto& last) {
  Prefetch<std::byte>(
      {reinterpret_cast<const std::byte*>(&first), reinterpret_cast<const std::byte*>(&last)});
}

template <typename... Parts>
FOOTFALL_ALWAYS_INLINE inline void PrefetchEach(const Parts&... parts) {
  (Prefetch<Parts>({&parts, 1}), ...);
}

}  // namespace footfall
