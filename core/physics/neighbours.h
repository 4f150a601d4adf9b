// The broad phase: which level discs overlap. Discs are sorted into classes of size, then into rows
// as wide as a class needs, then along the rows, so that neither distance nor a mix of sizes costs.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/math/types.h"

namespace footfall {

// These bound the work in a heap of bodies that were all spawned in one place.
inline constexpr int kMaxPairsEach = 16;
inline constexpr int kMaxLooksEach = 256;

class Neighbours {
 public:
  void Clear(size_t room);
  void Add(int index, const Point& centre_m, float radius_m);

  // Offers each overlapping pair once, in an order that depends on nothing but the discs. `keep`
  // says whether the pair counts towards the limit.
  void ForEachPair(absl::FunctionRef<bool(int, int)> keep);

 private:
  static constexpr int kSizes = 16;

  struct Disc {
    int64_t row;
    double x_m;
    double z_m;
    float radius_m;
    int size;
    int index;
  };

  int64_t RowOf(double z_m, int size) const;
  void PairUp(const Disc& disc, absl::FunctionRef<bool(int, int)> keep) const;

  std::vector<Disc> discs_;
  std::array<float, kSizes> largest_m_ = {};  // The radius of each class.
};

}  // namespace footfall
