// The things that callers have given creatures to look at, for as long as they last.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/world/inputs.h"

namespace footfall {

class Stimuli {
 public:
  // Drops those that have run out by `now_s`, and takes in at most kMaxStimuli. Of several with one
  // id, the last counts.
  void Update(std::span<const Stimulus> arrivals, double now_s);

  // How many would be alive after that.
  int CountAfter(std::span<const Stimulus> arrivals, double now_s) const;

  // Ordered by id. A lifetime is what is left of it.
  std::span<const Stimulus> all() const { return live_; }

  // For snapshots: when each of `all()` runs out, and a way to put them back in that order.
  std::span<const double> ends_s() const { return ends_s_; }
  void Append(const Stimulus& stimulus, double end_s);

 private:
  std::vector<Stimulus> live_;
  std::vector<double> ends_s_;

  // Kept for their capacity.
  std::vector<Stimulus> before_;
  std::vector<double> ends_before_s_;
  std::vector<std::pair<uint64_t, int>> order_;
};

}  // namespace footfall
