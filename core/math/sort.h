// Each use of std::sort is another kilobyte for a browser to download. Code that seldom runs
// shares this one, which is slower and allocates.
#pragma once

#include <cstddef>
#include <functional>
#include <iterator>

#include "absl/functional/function_ref.h"

namespace footfall {

void SortPlaces(size_t count, absl::FunctionRef<bool(size_t, size_t)> before,
                absl::FunctionRef<void(size_t, size_t)> swap);

// As std::ranges::stable_sort.
template <typename Order = std::ranges::less, typename Key = std::identity>
void StableSort(std::ranges::random_access_range auto&& items, Order order = {}, Key key = {}) {
  SortPlaces(
      std::size(items),
      [&](size_t a, size_t b) -> bool {
        return order(std::invoke(key, items[a]), std::invoke(key, items[b]));
      },
      [&](size_t a, size_t b) { std::ranges::swap(items[a], items[b]); });
}

}  // namespace footfall
