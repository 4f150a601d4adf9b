#pragma once

#include "absl/status/status.h"
#include "core/rig/rig.h"
#include "core/world/inputs.h"

namespace footfall {

// An input's base, pose and actions. An error starts with the field that is at fault.
absl::Status CheckLayers(const CreatureInput& input, const Rig& rig);

}  // namespace footfall
