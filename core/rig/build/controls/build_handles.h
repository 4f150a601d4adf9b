// The steps that give a rig its controls, in the order in which they run. An error names the field.
#pragma once

#include "absl/status/status.h"
#include "core/rig/build/controls/catalogue.h"
#include "core/rig/build/parts.h"

namespace footfall {

// From the skeleton: FK controls, and each limb's null, IK, pole, pivots and channels.
void GenerateControls(const Parts& parts, Catalogue& catalogue);

// From the spec.
absl::Status BuildFullBody(Catalogue& catalogue);
absl::Status BuildReaches(Catalogue& catalogue);
absl::Status BuildConstraints(Catalogue& catalogue);

}  // namespace footfall
