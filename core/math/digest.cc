#include "core/math/digest.h"

#define XXH_INLINE_ALL  // So that users of the SDK need not link it.
#include <xxhash.h>

namespace footfall {

uint64_t Digest(std::string_view bytes, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace footfall
