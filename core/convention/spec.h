#pragma once

#include "core/convention/convention_change.h"
#include "core/rig/spec/rig_spec.h"

namespace footfall {

// Changes the members to which spec_fields.h gives a `SpatialKind`. What is absent stays absent.
void Convert(const ConventionChange& change, RigSpec& spec);

}  // namespace footfall
