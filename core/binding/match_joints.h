// Finds which of an import's joints is which of the rig's.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/binding/imports.h"

namespace footfall::binding {

// A joint is above another in both skeletons or in neither.
struct JointMatch {
  // For each of the rig's joints:
  std::vector<int> joints;  // The import's, or `kNoJoint`.
  std::vector<Mat3> axes;   // That joint's axes, in the space of the rig's.

  Affine to_rig = Affine::Identity();  // From the import's space to that of the rig's skeleton.
};

absl::StatusOr<JointMatch> MatchJoints(const Imports& imports);

}  // namespace footfall::binding
