// Literals that let a test state its figures as the manual does. Lengths become metres, and angles
// become radians.
#pragma once

#include <chrono>
#include <numbers>

namespace footfall::scenario {

using Seconds = std::chrono::duration<double>;
using std::chrono_literals::operator""s;  // NOLINT(misc-unused-using-decls)

// NOLINTBEGIN(google-runtime-int): the language fixes these parameter types.
constexpr double operator""_mm(long double mm) { return static_cast<double>(mm) / 1000; }
constexpr double operator""_mm(unsigned long long mm) { return static_cast<double>(mm) / 1000; }
constexpr double operator""_deg(long double deg) {
  return static_cast<double>(deg) * std::numbers::pi / 180;
}
constexpr double operator""_deg(unsigned long long deg) {
  return static_cast<double>(deg) * 1.0_deg;
}
constexpr double operator""_deg_per_s(unsigned long long deg) {
  return static_cast<double>(deg) * 1.0_deg;
}
// NOLINTEND(google-runtime-int)

}  // namespace footfall::scenario
