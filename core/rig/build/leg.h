// Measures one leg: which joints bend, which way, and what it stands on.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/rig/build/parts.h"
#include "core/rig/build/rest.h"
#include "core/rig/build/sole.h"
#include "core/rig/ik_chains.h"

namespace footfall {

struct MeasuredLeg {
  std::vector<int> joints;  // At the start of each of the limb's segments.
  Vec3 end = Vec3::Zero();  // The ankle, or the tip of a point foot.
  Limb limb;
  MeasuredFoot foot;
  bool stretchy = false;
};

absl::StatusOr<MeasuredLeg> MeasureLeg(const Rest& rest, const LegParts& leg, const LegSpec& spec,
                                       float toe_break_rad);

}  // namespace footfall
