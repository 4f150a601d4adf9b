// Where the gait wants a foot to land, before the ground has its say.
#pragma once

#include <optional>

#include "core/locomotion/schedule/stepping.h"
#include "core/locomotion/walker.h"

namespace footfall {

// Under its hip, as that will be early in the next stance.
Place AimOf(const Walker& walker, const BodyMetrics& body, int leg, const StepTiming& timing);

// Where a reactive foot would like to be, in the frame of the root one step from now.
Vec3 PreferredPlace(const Walker& walker, const BodyMetrics& body, int leg);

// A body that moves steadily changes its aims slowly, so they need not be checked in every substep.
bool IsTimeToReaim(const Walker& walker, int leg, const Substep& substep);

// Nothing if the earlier aim will do. The nearer a foot is to landing, the less it can swerve.
std::optional<Place> ReviseAim(const Walker& walker, int leg, const Place& earlier,
                               const StepTiming& timing, const Substep& substep);

}  // namespace footfall
