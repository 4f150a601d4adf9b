// A FootfallCreatureState, to and from the core's, whose probes are in the core's convention.
#pragma once

#include "core/capi/structs.h"
#include "core/local/tick_result.h"

namespace footfall::capi {

absl::StatusOr<CreatureState> ReadState(const FootfallCreatureState* pointer,
                                        Convention convention);

// The caller's struct points into `state` and `probes`.
absl::Status WriteState(const CreatureState& state, Convention convention,
                        OutputList<FootfallProbe>& probes, FootfallCreatureState* pointer);

}  // namespace footfall::capi
