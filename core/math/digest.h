#pragma once

#include <cstdint>
#include <string_view>

namespace footfall {

// The 64-bit XXH3 hash, for checksums and state hashes. It is the same in every process and
// release.
uint64_t Digest(std::string_view bytes, uint64_t seed = 0);

}  // namespace footfall
