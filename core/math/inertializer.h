// Carries a motion over a change of plan without a jolt.
#pragma once

#include "core/math/types.h"

namespace footfall {

// The difference between two poses of a foot, a control or a bone, or its rate.
using Displacement = Eigen::Matrix<float, 9, 1>;

// What is left of earlier plans. It is added to the present one, and is gone by a deadline.
struct Inertializer {
  void Add(const Displacement& more, const Displacement& more_rate, float within_s) {
    offset += more;
    rate += more_rate;
    left_s = within_s;
    if (within_s <= 0) *this = {};
  }
  void Advance(float dt_s);

  void Visit(auto& field) {
    field("offset", offset);
    field("rate", rate);
    field("left", left_s);
  }

  Displacement offset = Displacement::Zero();
  Displacement rate = Displacement::Zero();
  float left_s = 0;
};

}  // namespace footfall
