// The random choices of a mutation.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <random>

namespace footfall::fuzz {

class Rng {
 public:
  explicit Rng(unsigned seed) : bits_(seed) {}

  size_t Below(size_t count) { return bits_() % count; }
  bool OneIn(size_t count) { return Below(count) == 0; }
  auto& AnyOf(auto& items) { return items[Below(std::size(items))]; }

  // Limits and the edges of a float are far likelier than changing its bits would make them.
  double NumberAfter(double number) {
    using Limits = std::numeric_limits<float>;
    static constexpr double kEdges[] = {0,      0,    1,   1,   1e-44, 1e-30, 1e-20, 1e-6,
                                        1.1e-4, 1e-3, 0.5, 2,   60,    90,    100,   180,
                                        1e3,    1e5,  1e6, 1e9, 1e15,  1e18,  1e30,  Limits::max()};
    const double sign = OneIn(3) ? -1 : 1;
    if (OneIn(50)) return OneIn(2) ? Limits::quiet_NaN() : sign * Limits::infinity();
    if (OneIn(2)) return sign * AnyOf(kEdges);
    const double share = std::uniform_real_distribution(-1.0, 1.0)(bits_);
    return OneIn(2) ? number + share : sign * (number == 0 ? 1 : number) * std::pow(30, share);
  }

  uint64_t CountAfter(uint64_t count) {
    if (OneIn(2)) return Below(OneIn(2) ? 4 : 18);
    return OneIn(2) ? count + Below(3) - 1
                    : (uint64_t{2} << (8 * Below(8) + 6 + Below(2))) - Below(2);
  }

 private:
  std::mt19937_64 bits_;
};

}  // namespace footfall::fuzz
