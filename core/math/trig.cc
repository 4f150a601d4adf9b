#include "core/math/trig.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace footfall {
namespace {

using std::numbers::ln2;
using std::numbers::pi;

// Adding this leaves a double no bits for a fraction, and its nearest integer in the low bits.
constexpr double kRounder = 0x1.8p52;
constexpr double kTangentOfASixteenth = std::numbers::sqrt2 - 1;  // Of a turn.

double NearestWhole(double x) { return (x + kRounder) - kRounder; }

// The series of atan(t) for a `square` of -t², and of atanh(t) for t².
double OddSeries(double t, double square) {
  const double fourth = square * square;
  const double early = (1 + square * (1.0 / 3)) + fourth * (1.0 / 5 + square * (1.0 / 7));
  const double late = (1.0 / 9 + square * (1.0 / 11)) + fourth * (1.0 / 13 + square * (1.0 / 15));
  return t * (early + fourth * fourth * late);
}

}  // namespace

SineCosine trig_internal::ByQuarters(float radians) {
  static constexpr std::array<SineCosine, 4> kQuarters = {{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
  const double rounded = radians * (2 / pi) + kRounder;
  const SineCosine whole = kQuarters[std::bit_cast<uint64_t>(rounded) % 4];
  const SineCosine rest = Series(static_cast<float>(radians - (rounded - kRounder) * (pi / 2)));
  return {whole.sin * rest.cos + whole.cos * rest.sin, whole.cos * rest.cos - whole.sin * rest.sin};
}

float trig_internal::ByTurns(float radians) {
  return static_cast<float>(radians - 2 * pi * NearestWhole(radians * (0.5 / pi)));
}

float Atan2(float y, float x) {
  if (y == 0 && x >= 0) return 0;
  if (std::abs(y) < kTangentOfASixteenth * x) {
    const double t = y / double{x};
    return static_cast<float>(OddSeries(t, -t * t));
  }
  const double large = std::max(std::abs(x), std::abs(y));
  const double small = std::min(std::abs(x), std::abs(y));
  const bool past_eighth = small > kTangentOfASixteenth * large;
  const double t = past_eighth ? (small - large) / (small + large) : small / large;
  double angle = OddSeries(t, -t * t) + (past_eighth ? pi / 4 : 0);
  if (std::abs(y) > std::abs(x)) angle = pi / 2 - angle;
  if (x < 0) angle = pi - angle;
  return static_cast<float>(y < 0 ? -angle : angle);
}

float Exp(float x) {
  const double bounded = std::clamp(x, -80.0f, 80.0f);
  const double rounded = bounded * (1 / ln2) + kRounder;
  const double rest = bounded - (rounded - kRounder) * ln2;
  const double square = rest * rest;
  const double early = (1 + rest) + square * (0.5 + rest * (1.0 / 6));
  const double late = (1.0 / 24 + rest * (1.0 / 120)) + square * (1.0 / 720 + rest * (1.0 / 5040));
  const auto power_of_two = std::bit_cast<double>((std::bit_cast<uint64_t>(rounded) + 1023) << 52);
  return static_cast<float>((early + square * square * late) * power_of_two);
}

float Pow(float base, float exponent) {
  int doublings = 0;
  const double mantissa = std::frexp(base, &doublings);
  const double t = (mantissa - 1) / (mantissa + 1);
  return Exp(static_cast<float>(exponent * (2 * OddSeries(t, t * t) + doublings * ln2)));
}

}  // namespace footfall
