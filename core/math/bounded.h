#pragma once

namespace footfall {

// For a number that is to become an index. Unlike `std::clamp`, it gives `least` for a NaN, which a
// forged snapshot can lead to.
template <typename Number>
constexpr Number Bounded(Number number, Number least, Number most) {
  if (number > most) return most;
  return number >= least ? number : least;
}

}  // namespace footfall
