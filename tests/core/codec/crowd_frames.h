// The whole-tick scene, as a watcher gets it at 30 Hz.
#pragma once

#include <functional>
#include <memory>

#include "core/world/outputs.h"

namespace footfall {

std::shared_ptr<const Rig> BuiltinRig(const std::string& name);

// Calls `visit` with each pose of each frame.
void WatchCrowd(const std::shared_ptr<const Rig>& rig, int creatures, double seconds,
                const std::function<void(const CreaturePose&)>& visit);

}  // namespace footfall
