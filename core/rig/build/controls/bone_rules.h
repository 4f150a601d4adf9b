// How each bone answers the full-body solver: what anatomy suggests, under what the spec declares.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/rig/build/controls/catalogue.h"

namespace footfall {

// One for each bone. It also lists the declared limits in the pose rig.
absl::StatusOr<std::vector<BodyLink>> FindBoneRules(Catalogue& catalogue);

}  // namespace footfall
