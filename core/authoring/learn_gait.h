#pragma once

#include "absl/status/statusor.h"
#include "core/layers/clip.h"

namespace footfall {

// The rig's `gait`, changed so that at that scale it walks in the manner of a looping clip: with
// its timing, the sizes of its curves and its posture. The rig is in the core's convention, and the
// clip was built for it.
absl::StatusOr<GaitSpec> LearnGait(const Rig& rig, const Clip& clip, float scale);

}  // namespace footfall
