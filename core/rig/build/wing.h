#pragma once

#include <vector>

#include "core/rig/body_metrics.h"
#include "core/rig/build/bones.h"

namespace footfall {

// Folds the pose rig's last arm in a zigzag and closes it like a fan, if it is a wing whose
// feathers or fingers have bones of their own.
void FoldFeatheredWing(const Rest& rest, const Parts& parts, const std::vector<int>& arm,
                       const Bones& bones, const BodyMetrics& body, PoseRig& pose_rig);

}  // namespace footfall
