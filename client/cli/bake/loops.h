#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "client/assets/glb_writer.h"
#include "core/rig/rig.h"

namespace footfall {

// A rig's loops on the spot, each with its speed and its foot markers as extras.
absl::StatusOr<std::vector<BakedClip>> BakeLoops(const Rig& rig, float scale, double rate_hz);

}  // namespace footfall
