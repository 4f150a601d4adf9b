#pragma once

#include "core/rig/rig.h"

namespace footfall {

// Builds a rig again from its `Rig::spec`, perhaps as an earlier version filled that in. It gains
// no part that it lacked, so the state of its creatures still fits it.
absl::StatusOr<Rig> RebuildRig(const Skeleton& skeleton, const RigSpec& full_spec);

}  // namespace footfall
