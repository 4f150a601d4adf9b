// Which gait suits a speed, and what each gait is. Speeds are Froude numbers, v²/(g·h), at which
// animals of all sizes move alike.
#pragma once

#include "core/rig/body_metrics.h"
#include "core/world/inputs.h"

namespace footfall {

struct GaitShape {
  float duty;        // The share of a cycle that a foot is down, given room for its stride.
  float least_duty;  // Short of room, the duty falls to this before the cycle quickens.
  float bounce;      // 0 for a body that vaults over its legs, 1 for one that springs on them.
};

// `wanted` is kAuto or the caller's choice. `current` holds on a little past its thresholds.
Gait ChooseGait(const BodyMetrics& body, Gait wanted, Gait current, float froude);

GaitShape ShapeOf(Gait gait, const BodyMetrics& body, float froude);

// When in the cycle a leg lands. The hindmost left one lands at 0.
float LandingPhase(Gait gait, const BodyMetrics& body, const LegMetrics& leg);

}  // namespace footfall
