// Capsules for joints whose skin is known.
#pragma once

#include <optional>
#include <vector>

#include "core/rig/build/parts.h"
#include "core/rig/build/rest.h"
#include "core/rig/hitbox.h"

namespace footfall {

// Fits a capsule to each joint that has skin, in the root's frame at rest. A coarse mesh has no
// points between one joint's skin and the next's, so each capsule reaches halfway across such a
// gap.
std::vector<std::optional<Hitbox>> FitToSkin(const Rest& rest, const Parts& parts,
                                             float leg_length);

}  // namespace footfall
