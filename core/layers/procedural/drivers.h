// What a creature's procedural layers follow. None of it is fixed in the world, so platforms and
// teleports leave it alone.
#pragma once

#include <vector>

#include "core/layers/procedural/balance.h"
#include "core/layers/procedural/step_phase.h"

namespace footfall {

struct LayerDrivers {
  void Follow(const Walker& walker, const Procedures& procedures, const Substep& substep);

  void Visit(auto& field) {
    field("steps", steps, kMaxLegs);
    field("balance", balance);
    field("vigour", vigour);
  }

  std::vector<StepPhase> steps;  // One for each leg, if any has a step clip.
  Balance balance;
  Spring<float> vigour;  // The root of the Froude number: 1 in a run.
  double time_s = 0;     // Found anew in each substep.
};

}  // namespace footfall
