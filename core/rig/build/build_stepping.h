// From a SteppingSpec to a physique's StepRules.
#pragma once

#include "absl/status/status.h"
#include "core/rig/physique.h"
#include "core/rig/spec/rig_spec.h"

namespace footfall {

// Checks what a range cannot, and writes the defaults that depend on the legs into `spec`.
absl::Status BuildStepping(RigSpec& spec, Physique& body);

}  // namespace footfall
