#include "core/gaze/stimuli.h"

#include <algorithm>
#include <array>

namespace footfall {

void Stimuli::Append(const Stimulus& stimulus, double end_s) {
  live_.push_back(stimulus);
  ends_s_.push_back(end_s);
}

void Stimuli::Update(std::span<const Stimulus> arrivals, double now_s) {
  live_.swap(before_);
  ends_s_.swap(ends_before_s_);
  live_.clear();
  ends_s_.clear();

  // Survivors have negative places, so that an arrival sorts after the one that it replaces.
  order_.clear();
  for (int i = 0; i < std::ssize(before_); ++i) {
    if (ends_before_s_[i] >= now_s) order_.emplace_back(before_[i].id, ~i);
  }
  for (int i = 0; i < std::ssize(arrivals); ++i) order_.emplace_back(arrivals[i].id, i);
  std::ranges::sort(order_);

  for (size_t i = 0; i < order_.size(); ++i) {
    const auto [id, place] = order_[i];
    if (i + 1 < order_.size() && order_[i + 1].first == id) continue;
    if (place >= 0) {
      Append(arrivals[place], now_s + arrivals[place].lifetime_s.value_or(0));
    } else {
      Append(before_[~place], ends_before_s_[~place]);
      live_.back().lifetime_s = static_cast<float>(ends_s_.back() - now_s);
    }
  }
}

int Stimuli::CountAfter(std::span<const Stimulus> arrivals, double now_s) const {
  std::array<uint64_t, size_t{2} * kMaxStimuli> ids;
  auto end = std::ranges::transform(arrivals, ids.begin(), &Stimulus::id).out;
  for (size_t i = 0; i < live_.size(); ++i) {
    if (ends_s_[i] >= now_s) *end++ = live_[i].id;
  }
  std::sort(ids.begin(), end);
  return static_cast<int>(std::unique(ids.begin(), end) - ids.begin());
}

}  // namespace footfall
