// Finds which of an import's joints is which of the rig's.
#pragma once

#include "absl/status/statusor.h"
#include "core/binding/imports.h"

namespace footfall::binding {

absl::StatusOr<JointMatch> MatchJoints(const Imports& imports);

}  // namespace footfall::binding
