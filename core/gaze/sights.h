// One tick's stimuli, indexed for every creature to search.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/world/inputs.h"

namespace footfall {

class Sights {
 public:
  void Assign(std::span<const Stimulus> stimuli);

  // Each gives null if there is none.
  const Stimulus* Find(uint64_t id) const;
  const Stimulus* Nearest(const Point& eye_m, float range_m,
                          absl::FunctionRef<bool(const Stimulus&)> in_view) const;

 private:
  std::vector<Stimulus> by_id_;
  std::vector<Stimulus> by_x_;
};

}  // namespace footfall
