// From a SteppingSpec to the StepRules of a BodyMetrics.
#pragma once

#include "absl/status/status.h"
#include "core/rig/body_metrics.h"
#include "core/rig/spec/rig_spec.h"

namespace footfall {

// Checks what a range cannot, and writes the defaults that depend on the legs into `spec`.
absl::Status BuildStepping(RigSpec& spec, BodyMetrics& body);

}  // namespace footfall
