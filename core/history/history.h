// The poses of the last moments, for asking where a limb was.
#pragma once

#include <deque>
#include <memory>

#include "core/history/pose.h"
#include "core/math/convention.h"

namespace footfall {

inline constexpr double kMaxHistoryS = 10;

// One thread at a time may use a history.
class History {
 public:
  // Poses and queries are in `convention`.
  explicit History(double span_s = 1, Convention convention = Convention::kGltf)
      : span_s_(span_s), convention_(convention) {}

  // Takes ticks in their order, and lets go of those that the span no longer needs.
  void Add(std::shared_ptr<const PosedTick> tick);

  Convention convention() const { return convention_; }

 private:
  double span_s_;
  Convention convention_;
  std::deque<std::shared_ptr<const PosedTick>> ticks_;
};

}  // namespace footfall
