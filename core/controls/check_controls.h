#pragma once

#include "absl/status/status.h"
#include "core/rig/rig.h"
#include "core/world/inputs.h"

namespace footfall {

// An input's channels and controls. An error starts with the field that is at fault.
absl::Status CheckControls(const CreatureInput& input, const Rig& rig);

}  // namespace footfall
