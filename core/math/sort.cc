#include "core/math/sort.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace footfall {

void SortPlaces(size_t count, absl::FunctionRef<bool(size_t, size_t)> before,
                absl::FunctionRef<void(size_t, size_t)> swap) {
  std::vector<size_t> from(count);
  std::iota(from.begin(), from.end(), 0);
  std::ranges::stable_sort(from, before);
  for (size_t start = 0; start < count; ++start) {
    size_t place = start;
    for (; from[place] != start; place = std::exchange(from[place], place))
      swap(place, from[place]);
    from[place] = place;
  }
}

}  // namespace footfall
