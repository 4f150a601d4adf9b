// Whatever a creature has from the ground, from its sight or from chance. A creature of another
// world that is given these takes the same pose, and decides nothing.
#pragma once

#include <optional>

#include "core/gaze/gaze.h"
#include "core/locomotion/plan/walk_plan.h"

namespace footfall {

// They are given before each tick, along with the creature's root. Snapshots do not save them.
struct Plans {
  Motion motion;  // Of the root, over the tick.
  float climb_mps = 0;
  bool improvises = false;  // It has only its root, and steps by itself on level ground.
  WalkPlans walk;
  std::optional<GazePlan> gaze;
};

}  // namespace footfall
