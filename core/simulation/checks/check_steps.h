#pragma once

#include "absl/status/status.h"
#include "core/world/inputs.h"

namespace footfall {

// Checks a creature's commanded steps, all but their platforms. An error starts with the field.
absl::Status CheckSteps(const CreatureInput& input, const Rig& rig);

}  // namespace footfall
