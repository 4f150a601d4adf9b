// A 64-bit hash for names and ids. It is the same in every process and release, which Abseil's is
// not, and the compiler can work it out. `Digest` is many times faster on long input.
#pragma once

#include <cstdint>
#include <string_view>

namespace footfall {

// FNV-1a. `seed` continues an earlier hash.
constexpr uint64_t HashBytes(std::string_view bytes, uint64_t seed = 0xcbf29ce484222325) {
  for (const char byte : bytes) seed = (seed ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return seed;
}

}  // namespace footfall
