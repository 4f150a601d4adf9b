#pragma once

#include "absl/status/status.h"
#include "core/world/inputs.h"

namespace footfall {

// Finds those faults for which any world would refuse the whole tick, for a caller that has none.
absl::Status CheckTickAhead(const TickInputs& inputs);

}  // namespace footfall
