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

double NearestWhole(double x) { return (x + kRounder) - kRounder; }

// The series of atan(t) for a `square` of -t², and of atanh(t) for t².
double OddSeries(double t, double square) {
  double sum = 1.0 / 15;
  for (const double term : {1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1.0}) {
    sum = term + square * sum;
  }
  return t * sum;
}

}  // namespace

SineCosine SinCos(float radians) {
  const double rounded = radians * (2 / pi) + kRounder;
  const double x = radians - (rounded - kRounder) * (pi / 2);
  const double s = x * x;
  const auto sin = static_cast<float>(
      x * (1 - s * (1.0 / 6 - s * (1.0 / 120 - s * (1.0 / 5040 - s * (1.0 / 362880))))));
  const auto cos =
      static_cast<float>(1 - s * (0.5 - s * (1.0 / 24 - s * (1.0 / 720 - s * (1.0 / 40320)))));
  const std::array<float, 5> quarters = {sin, cos, -sin, -cos, sin};
  const uint64_t quarter = std::bit_cast<uint64_t>(rounded) % 4;
  return {quarters[quarter], quarters[quarter + 1]};
}

float Atan2(float y, float x) {
  const double large = std::max(std::abs(x), std::abs(y));
  const double small = std::min(std::abs(x), std::abs(y));
  if (large == 0) return 0;
  const bool past_eighth = small > (std::numbers::sqrt2 - 1) * large;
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
  double sum = 1.0 / 5040;
  for (const double term : {1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1.0, 1.0}) {
    sum = term + rest * sum;
  }
  const auto power_of_two = std::bit_cast<double>((std::bit_cast<uint64_t>(rounded) + 1023) << 52);
  return static_cast<float>(sum * power_of_two);
}

float Pow(float base, float exponent) {
  int doublings = 0;
  const double mantissa = std::frexp(base, &doublings);
  const double t = (mantissa - 1) / (mantissa + 1);
  return Exp(static_cast<float>(exponent * (2 * OddSeries(t, t * t) + doublings * ln2)));
}

float WrapAngle(float radians) {
  return static_cast<float>(radians - 2 * pi * NearestWhole(radians * (0.5 / pi)));
}

}  // namespace footfall
