// The part of a world's check on a creature's input that needs no world, for callers that gather
// inputs before a tick.
#pragma once

#include "absl/status/status.h"
#include "core/world/inputs.h"

namespace footfall {

// Covers every field but `id` and `root`. An error starts with the field that is at fault.
absl::Status CheckOrders(const CreatureInput& input, const Rig& rig, BodyMode mode);

}  // namespace footfall
