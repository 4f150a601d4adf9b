#pragma once

#include <cstdint>
#include <random>

namespace footfall {

// Never zero.
inline uint64_t RandomId() {
  std::random_device random;
  return std::uniform_int_distribution<uint64_t>(1)(random);
}

}  // namespace footfall
