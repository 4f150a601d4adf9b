// Skeletons and rigs, to and from the wire. Sizes and enums are checked here, and what the values
// mean by BuildRig.
#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "core/rig/rig.h"
#include "footfall/v1/rig.pb.h"
#include "proto/wire/rig_spec.h"

namespace footfall {

void ToProto(const Skeleton& skeleton, v1::Skeleton& out);
void ToProto(const Rig& rig, v1::Rig& out);

absl::StatusOr<Skeleton> FromProto(const v1::Skeleton& message);

// The description alone, without an anatomy. A caller is given the next.
absl::StatusOr<Rig> FromProto(const v1::Rig& message);

// Its anatomy is built here. It has none only if this release cannot build what a later one has.
absl::StatusOr<std::shared_ptr<const Rig>> ReadWholeRig(const v1::Rig& message);

}  // namespace footfall
