// On which side of a body its feet are low, and on which they are high.
#pragma once

#include <array>
#include <span>

#include "core/locomotion/walker.h"
#include "core/rig/procedures.h"

namespace footfall {

// Each is level, in the root's axes, and has a length of 1 for a whole lean.
struct Balance {
  void Follow(const Walker& walker, const Procedures& procedures, const Substep& substep);

  void Visit(auto& field) {
    field("low", low);
    field("high", high);
  }

  Spring<Vec3> low;
  Spring<Vec3> high;
};

struct LeanShare {
  const Lean* lean;
  float weight;
};

// The poses on either side of `towards`. The blend space has at least one.
std::array<LeanShare, 2> BlendLeans(std::span<const Lean> space, const Vec3& towards);

}  // namespace footfall
