// The bones of a long body, such as a snake's or a centipede's, from its head to its tail.
#pragma once

#include <vector>

#include "core/math/types.h"

namespace footfall {

struct Backbone {
  struct Link {
    int bone = 0;
    float along_m = 0;  // From the head, on the level.
    // Undoes the way that the stretch from here to the next link faces at rest.
    Quat straighten = Quat::Identity();
  };

  bool empty() const { return links.empty(); }
  float length_m() const { return links.back().along_m; }

  std::vector<Link> links;          // Empty unless the body is long.
  float head_z_m = 0;               // Ahead of the root.
  int pivot = 0;                    // The link that carries the others.
  std::vector<float> leg_alongs_m;  // Of each leg's hip.
};

}  // namespace footfall
