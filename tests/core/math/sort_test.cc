#include "core/math/sort.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <utility>
#include <vector>

namespace footfall {
namespace {

TEST(StableSort, AgreesWithTheStandardLibrary) {
  using Item = std::pair<int, int>;
  std::mt19937 random(1);
  for (int count = 0; count < 200; ++count) {
    std::vector<Item> items(count);
    for (int i = 0; i < count; ++i) items[i] = {static_cast<int>(random() % 20), i};
    std::vector<Item> expected = items;
    std::ranges::stable_sort(expected, std::greater(), &Item::first);
    StableSort(items, std::greater(), &Item::first);
    EXPECT_EQ(items, expected);
  }
}

}  // namespace
}  // namespace footfall
