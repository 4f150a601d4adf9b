#pragma once

#include "absl/status/status.h"
#include "core/rig/gait_table.h"

namespace footfall {

// Applies the spec's preset to a body's usual gaits, and then its other fields. An error names the
// field.
absl::Status ShapeGait(const GaitSpec& spec, int leg_count, GaitTable& table);

}  // namespace footfall
