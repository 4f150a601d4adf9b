#pragma once

#include <optional>

#include "core/locomotion/walker.h"

namespace footfall {

// Where the gait now wants a foot to land, or nothing if it must keep to the earlier aim. The
// nearer it is to landing, the less it can swerve.
std::optional<Place> ReviseAim(const Walker& walker, int leg, const Place& earlier,
                               const StepTiming& timing, const Substep& substep);

}  // namespace footfall
