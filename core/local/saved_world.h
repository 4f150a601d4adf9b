// A world's snapshot with the samples that wait for its next tick, which it needs to go on to the
// same bits.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/local/grounded_world.h"

namespace footfall {

// `waiting` has the caller's own samples.
std::string SaveWorld(const GroundedWorld& grounded, std::span<const Sample> waiting);

// Takes a bare snapshot too. Fails as `World::Restore` does, and then changes nothing.
absl::Status RestoreWorld(std::string_view bytes, std::span<const std::shared_ptr<const Rig>> rigs,
                          std::span<const std::shared_ptr<const Clip>> clips,
                          GroundedWorld& grounded);

}  // namespace footfall
