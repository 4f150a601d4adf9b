// Fits a physical body round a creature.
#pragma once

#include "absl/status/status.h"
#include "core/rig/body_metrics.h"

namespace footfall {

// Checks those fields of `spec` whose defaults are measured.
absl::Status CheckHull(const PhysicsSpec& spec);

// Fills in the fields of `spec` that depend on the creature's size.
Hull MeasureHull(const BodyMetrics& body, PhysicsSpec& spec);

}  // namespace footfall
