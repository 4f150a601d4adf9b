// How far each end of the body is drawn down, so that its feet stay in reach.
#pragma once

#include "core/locomotion/substep.h"

namespace footfall {

struct Walker;

struct PelvisDrop {
  void Visit(auto& field) {
    field("depth", depth_m);
    field("peak", peak_m);
  }

  Spring<float> depth_m;
  float peak_m = 0;  // The most that it has lately needed.
};

// Starts down in good time for each landing and each lift, and comes back up gently.
void DropPelvisToReach(Walker& walker, const Substep& substep);

}  // namespace footfall
