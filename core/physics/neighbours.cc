#include "core/physics/neighbours.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>

#include "core/math/bounded.h"

namespace footfall {
namespace {

constexpr float kSmallestDiscM = 1.0f / 512;  // Each class is four times the last.

}  // namespace

void Neighbours::Clear(size_t room) {
  discs_.clear();
  discs_.reserve(room);
  largest_m_ = {};
}

void Neighbours::Add(int index, const Point& centre_m, float radius_m) {
  int size = 0;
  for (float most_m = kSmallestDiscM; most_m < radius_m && size + 1 < kSizes; most_m *= 4) ++size;
  largest_m_[size] = std::max(largest_m_[size], radius_m);
  discs_.push_back({0, centre_m.x(), centre_m.z(), radius_m, size, index});
}

int64_t Neighbours::RowOf(double z_m, int size) const {
  return static_cast<int64_t>(std::floor(Bounded(z_m / (2.0 * largest_m_[size]), -1e15, 1e15)));
}

void Neighbours::ForEachPair(absl::FunctionRef<bool(int, int)> keep) {
  for (Disc& disc : discs_) disc.row = RowOf(disc.z_m, disc.size);
  std::ranges::sort(discs_, {}, [](const Disc& disc) {
    return std::tie(disc.size, disc.row, disc.x_m, disc.index);
  });
  for (const Disc& disc : discs_) PairUp(disc, keep);
}

// A disc looks only at those that come after it, which are of its own class or of a larger one.
void Neighbours::PairUp(const Disc& disc, absl::FunctionRef<bool(int, int)> keep) const {
  const auto key = [](const Disc& other) { return std::tuple(other.size, other.row, other.x_m); };
  std::span<const Disc> rest(&disc + 1, discs_.data() + discs_.size());
  int pairs = 0;
  int looks = 0;
  for (int size = disc.size; size < kSizes; ++size) {
    if (largest_m_[size] == 0) continue;
    const double range_m = disc.radius_m + largest_m_[size];
    const int64_t last_row = RowOf(disc.z_m + range_m, size);
    for (int64_t row = size == disc.size ? disc.row : RowOf(disc.z_m - range_m, size);
         row <= last_row && !rest.empty(); ++row) {
      if (const std::tuple first(size, row, disc.x_m - range_m); key(rest.front()) < first) {
        rest = {std::ranges::lower_bound(rest, first, {}, key), rest.end()};
      }
      for (const Disc& other : rest) {
        if (key(other) > std::tuple(size, row, disc.x_m + range_m)) break;
        const Eigen::Vector2d apart(other.x_m - disc.x_m, other.z_m - disc.z_m);
        const double touching_m = disc.radius_m + other.radius_m;
        if (apart.squaredNorm() < touching_m * touching_m && keep(disc.index, other.index)) ++pairs;
        if (pairs == kMaxPairsEach || ++looks == kMaxLooksEach) return;
      }
    }
  }
}

}  // namespace footfall
