// Skeletons, specs and rigs, to and from the wire. Sizes and enums are checked here, and what the
// values mean by BuildRig.
#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "core/rig/rig.h"
#include "footfall/v1/rig.pb.h"

namespace footfall {

inline constexpr uint32_t kRigSpecVersion = 1;

absl::Status NewerSpecError(double version);

void ToProto(const Skeleton& skeleton, v1::Skeleton& out);
void ToProto(const RigSpec& spec, v1::RigSpec& out);
void ToProto(const Rig& rig, v1::Rig& out);

absl::StatusOr<Skeleton> FromProto(const v1::Skeleton& message);
absl::StatusOr<RigSpec> FromProto(const v1::RigSpec& message);

// The rig has no anatomy: it describes poses and names a spawn's rig, but cannot be simulated.
absl::StatusOr<Rig> FromProto(const v1::Rig& message);

}  // namespace footfall
