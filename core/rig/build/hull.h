// Fits a physical body round a creature.
#pragma once

#include "absl/status/status.h"
#include "core/rig/physique.h"

namespace footfall {

// Checks those fields of `spec` whose defaults are measured.
absl::Status CheckHull(const PhysicsSpec& spec);

// Fills in the fields of `spec` that depend on the creature's size.
Hull MeasureHull(const Physique& body, PhysicsSpec& spec);

}  // namespace footfall
