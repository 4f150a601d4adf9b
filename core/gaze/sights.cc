#include "core/gaze/sights.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace footfall {

void Sights::Assign(std::span<const Stimulus> stimuli) {
  by_id_.assign(stimuli.begin(), stimuli.end());
  by_x_.assign(stimuli.begin(), stimuli.end());
  // The keys leave no ties, so the order does not depend on the sorting algorithm.
  std::ranges::sort(by_id_, {}, [](const Stimulus& s) {
    return std::tuple(s.id, s.position_m.x(), s.position_m.y(), s.position_m.z());
  });
  std::ranges::sort(by_x_, {}, [](const Stimulus& s) {
    return std::tuple(s.position_m.x(), s.id, s.position_m.y(), s.position_m.z());
  });
}

const Stimulus* Sights::Find(uint64_t id) const {
  const auto found = std::ranges::lower_bound(by_id_, id, {}, &Stimulus::id);
  return found != by_id_.end() && found->id == id ? &*found : nullptr;
}

// Works outwards along x, each way until nothing farther along can be nearer.
const Stimulus* Sights::Nearest(const Point& eye_m, float range_m,
                                absl::FunctionRef<bool(const Stimulus&)> in_view) const {
  const Stimulus* nearest = nullptr;
  double least_m = range_m;
  const auto consider = [&](const Stimulus& stimulus) {
    const Point offset = stimulus.position_m - eye_m;
    if (offset.squaredNorm() < least_m * least_m && in_view(stimulus)) {
      least_m = offset.norm();
      nearest = &stimulus;
    }
    return std::abs(offset.x()) <= least_m;
  };
  const auto middle = std::ranges::lower_bound(by_x_, eye_m.x(), {},
                                               [](const Stimulus& s) { return s.position_m.x(); });
  for (auto next = middle; next != by_x_.end() && consider(*next);) ++next;
  for (auto next = middle; next != by_x_.begin() && consider(next[-1]);) --next;
  return nearest;
}

}  // namespace footfall
