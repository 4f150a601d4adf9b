// Clips for any rig with legs, captured from its own gait.
#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "core/rig/rig.h"
#include "core/world/layer_inputs.h"

namespace footfall {

// Two loops, one slower and one faster than any route of a `Crowd`, so that both are always
// sampled and blended.
absl::StatusOr<BaseLayer> CaptureGaitClips(const std::shared_ptr<const Rig>& rig);

}  // namespace footfall
