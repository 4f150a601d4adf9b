// The heap memory that containers hold themselves, without any that their items hold.
#pragma once

#include <cstddef>
#include <vector>

#include "core/boxed.h"

namespace footfall {

inline constexpr size_t kHeapHeaderBytes = 16;

template <typename T>
size_t HeldBy(const std::vector<T>& items) {
  return items.capacity() == 0 ? 0 : items.capacity() * sizeof(T) + kHeapHeaderBytes;
}

template <typename T>
size_t HeldBy(const Boxed<T>& box) {
  return box ? sizeof(T) + kHeapHeaderBytes : 0;
}

size_t HeldByAll(const auto&... containers) { return (HeldBy(containers) + ...); }

}  // namespace footfall
