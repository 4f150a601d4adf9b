#pragma once

#include <optional>

#include "core/locomotion/walker.h"

namespace footfall {

// All that the ground between two footholds adds to a swing.
struct SwingGround {
  bool operator==(const SwingGround&) const = default;

  bool rough = false;
  std::optional<BasicArch<float>> arch;  // If the natural one would not clear it.
};

// Sets how high a foot swings to its next foothold, how it curls on the way and how it lands.
// Unless it is told of the ground, it goes by the foot's samples.
void ShapeSwing(Walker& walker, int leg, const StepTiming& timing,
                const std::optional<SwingGround>& told, const Substep& substep);

}  // namespace footfall
