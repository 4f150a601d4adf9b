// Checks ground against the limits in ground.h. Each error names its field.
#pragma once

#include "absl/status/status.h"
#include "core/terrain/ground.h"

namespace footfall {

absl::Status ValidateGround(const Heightfield& heightfield);
absl::Status ValidateGround(const TriangleMesh& mesh);

}  // namespace footfall
