#pragma once

#include <cstdint>

#include "core/rig/spec/rig_spec.h"
#include "core/skeleton/skeleton.h"

namespace footfall {

// Snapshots name their rigs by this, so it must not change between releases. A field that the
// spec gains later may count only where it differs from its default.
uint64_t HashRig(const Skeleton& skeleton, const RigSpec& spec);

}  // namespace footfall
