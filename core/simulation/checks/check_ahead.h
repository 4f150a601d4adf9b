// The checks that need no world, for callers that gather inputs before a tick. An error starts with
// the field that is at fault.
#pragma once

#include "absl/status/status.h"
#include "core/world/inputs.h"

namespace footfall {

// Finds those faults for which any world would refuse the whole tick.
absl::Status CheckTickWithoutWorld(const TickInputs& inputs);
absl::Status CheckPlatform(const Platform& platform);
absl::Status CheckStimulus(const Stimulus& stimulus);

// Covers every field but `id` and `root`.
absl::Status CheckHeldInputs(const CreatureInput& input, const Rig& rig, BodyMode mode);

}  // namespace footfall
