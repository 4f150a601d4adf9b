// Finds the bones that hang under a scale which differs between axes.
#pragma once

#include <vector>

#include "core/rig/body_metrics.h"
#include "core/rig/build/bones.h"
#include "core/rig/build/rest.h"
#include "core/rig/pose_rig.h"

namespace footfall {

// About the share by which the axes of the space that `joint` turns in differ in length. It is
// zero if that is too little to show.
float UnevennessAbove(const Rest& rest, int joint);

// Empty unless a leg is sheared, since only feet show the difference.
std::vector<ShearedBone> FindShearedBones(const Rest& rest, const Bones& bones,
                                          const PoseRig& pose_rig, const BodyMetrics& body);

}  // namespace footfall
