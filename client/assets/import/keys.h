// A node's animation. Keys are joined by straight lines, so readers add keys along a file's curves.
#pragma once

#include <cmath>
#include <vector>

#include "core/skeleton/clip_source.h"

namespace footfall {

template <typename Value>
struct Curve {
  void Add(double time_s, const Value& value) {
    times_s.push_back(time_s);
    values.push_back(value);
  }

  std::vector<double> times_s;  // On the file's clock. A lone key holds throughout.
  std::vector<Value> values;
};

// What has no keys stays as the node has it.
struct NodeKeys {
  size_t size() const {
    return translation.values.size() + rotation.values.size() + scale.values.size();
  }

  Curve<Vec3> translation;
  Curve<Quat> rotation;
  Curve<Vec3> scale;
};

// Where to sample a curve between two of its keys. All curves share one grid, since a clip has a
// frame for every time at which any joint has a key. What is too late to be played gets none.
inline std::vector<double> TimesBetween(double first_key_s, double from_s, double to_s) {
  constexpr double kRateHz = 60;
  constexpr double kMarginS = 1e-3;
  std::vector<double> times_s;
  if (!(from_s >= first_key_s && to_s - first_key_s <= kMaxClipS)) return times_s;
  const double first = std::ceil((from_s + kMarginS) * kRateHz);
  const double count = (to_s - kMarginS) * kRateHz - first;
  for (int i = 0; i < count; ++i) times_s.push_back((first + i) / kRateHz);
  return times_s;
}

}  // namespace footfall
