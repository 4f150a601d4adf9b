// A rig's SteppingSpec as the Decide half reads it. Nothing in it depends on a creature's scale.
#pragma once

#include <vector>

namespace footfall {

// A swing that an animator drew.
struct LiftCurve {
  struct Key {
    float at = 0;
    float lift_legs = 0;
    float travel = 0;
  };

  bool empty() const { return keys.empty(); }

  std::vector<Key> keys;  // From 0 to 1, with both ends.
  bool sets_travel = false;
  float peak_legs = 0;
};

struct StepRules {
  bool reactive = false;
  bool tucks = false;
  LiftCurve lift_curve;
  float distance_legs = 0;
  float angle_rad = 0;
  float distance_weight = 0;
  float angle_weight = 0;
  float stride_weight = 0;
  int max_moving_feet = 1;
  float duration = 1;
  float leash_legs = 0;
};

}  // namespace footfall
