#include "core/world/check_ahead.h"

#include "core/world/checks.h"

namespace footfall {

absl::Status CheckTickAhead(const TickInputs& inputs) { return CheckTick(inputs, WorldState{}); }

}  // namespace footfall
