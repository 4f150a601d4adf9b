// A rig as it is stored: by what it is built from, and under the id that it had.
#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "core/rig/rig.h"
#include "footfall/v1/archive.pb.h"

namespace footfall {

void ToProto(const Rig& rig, v1::ArchivedRig& out);
absl::StatusOr<std::shared_ptr<const Rig>> BuildArchivedRig(const v1::ArchivedRig& archived);

}  // namespace footfall
