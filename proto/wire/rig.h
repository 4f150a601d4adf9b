// Skeletons and rigs, to and from the wire. Sizes and enums are checked here, and what the values
// mean by BuildRig.
#pragma once

#include "absl/status/statusor.h"
#include "core/rig/rig.h"
#include "footfall/v1/rig.pb.h"
#include "proto/wire/rig_spec.h"

namespace footfall {

void ToProto(const Skeleton& skeleton, v1::Skeleton& out);
void ToProto(const Rig& rig, v1::Rig& out);

absl::StatusOr<Skeleton> FromProto(const v1::Skeleton& message);

// The rig has no anatomy: it describes poses and names a spawn's rig, but cannot be simulated.
absl::StatusOr<Rig> FromProto(const v1::Rig& message);

}  // namespace footfall
