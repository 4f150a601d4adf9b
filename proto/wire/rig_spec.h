// Rig specs, to and from the wire. Sizes and enums are checked here, and values by `BuildRig`.
#pragma once

#include "absl/status/statusor.h"
#include "core/rig/spec/rig_spec.h"
#include "footfall/v1/rig_spec.pb.h"

namespace footfall {

void ToProto(const RigSpec& spec, v1::RigSpec& out);
absl::StatusOr<RigSpec> FromProto(const v1::RigSpec& message);

// For a spec that a server returned, which may be newer than its reader. An enum value that is
// unknown here is left out, with the entry of a list that means nothing without it.
absl::StatusOr<RigSpec> ReadReturnedSpec(const v1::RigSpec& message);

}  // namespace footfall
