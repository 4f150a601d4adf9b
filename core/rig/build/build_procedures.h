#pragma once

#include "absl/status/statusor.h"
#include "core/rig/build/controls/catalogue.h"
#include "core/rig/procedures.h"

namespace footfall {

// Reads the spec's layers and step clips, and marks their joints as moving. Errors name the field.
absl::StatusOr<Procedures> BuildProcedures(Catalogue& catalogue);

}  // namespace footfall
