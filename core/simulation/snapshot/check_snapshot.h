// Whether a snapshot would load, for a server that is about to replace one that does.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "absl/status/status.h"
#include "core/layers/clip.h"
#include "core/rig/rig.h"

namespace footfall {

// Gives the error that `World::Restore` would. It needs no world, so it may run on any thread, and
// it builds only one creature at a time.
absl::Status CheckSnapshot(std::string_view snapshot,
                           std::span<const std::shared_ptr<const Rig>> rigs,
                           std::span<const std::shared_ptr<const Clip>> clips);

}  // namespace footfall
