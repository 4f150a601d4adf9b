// Capsules for joints whose skin is not known.
#pragma once

#include <optional>
#include <vector>

#include "core/rig/build/parts.h"
#include "core/rig/build/rest.h"
#include "core/rig/hitbox.h"

namespace footfall {

// One for each joint, in the root's frame at rest. There is none for a joint outside the body, such
// as a root or an IK target, nor for a tip that the bone before it covers.
std::vector<std::optional<Hitbox>> CapsulesForBareBones(const Rest& rest, const Parts& parts,
                                                        float leg_length);

}  // namespace footfall
