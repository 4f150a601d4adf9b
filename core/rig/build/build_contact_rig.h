#pragma once

#include <span>

#include "core/rig/body_metrics.h"
#include "core/rig/build/rest.h"
#include "core/rig/hitbox.h"
#include "core/rig/pose_rig.h"

namespace footfall {

// The pose rig has its trailing points.
ContactRig BuildContactRig(const Rest& rest, std::span<const Hitbox> hitboxes,
                           const PoseRig& pose_rig, const BodyMetrics& body);

// The segment that starts at the leg's lowest joint that points backwards, or zero without one.
int BackwardJoint(const Limb& limb);

}  // namespace footfall
