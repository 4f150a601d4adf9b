// Pairs the joints of two skeletons that are aligned and rest in the same pose.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/binding/imports.h"

namespace footfall::binding {

struct PlaceMatch {
  std::vector<int> joints;  // For each of the rig's, the import's, or `kNoJoint`.
  int named = 0;            // The pairs that trusted names agree with.
  int paired = 0;
  bool keeps_axes = true;  // At every needed joint.
};

// Each pair is at one place, and a joint is above another in both skeletons or in neither. Of
// joints at one place, the hierarchy chooses first, then names, and then bone axes.
absl::StatusOr<PlaceMatch> MatchPlaces(const Imports& imports, const Affine& to_rig);

// Says that the rig's `joint` could be either of two of the import's.
absl::Status Ambiguous(const Imports& imports, int joint, int one, int another);

}  // namespace footfall::binding
