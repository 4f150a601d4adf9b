#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/rig/build/parts.h"
#include "core/rig/build/rest.h"
#include "core/rig/hitbox.h"

namespace footfall {

// Fits a capsule to each joint, and lets `given` replace them. An error names the field.
absl::StatusOr<std::vector<Hitbox>> BuildHitboxes(const Rest& rest, const Parts& parts,
                                                  float leg_length,
                                                  const std::vector<HitboxSpec>& given);

}  // namespace footfall
