// Poses the legs of a skeleton whose rest pose does not stand on them.
#pragma once

#include <span>

#include "core/rig/spec/rig_spec.h"
#include "core/skeleton/skeleton.h"

namespace footfall::auto_rig {

// Whether a limb through `points` is bound straight out or folded flat, and so holds nothing up.
// `sole` is the height of the lowest part of its foot, along `up`.
bool LiesFlat(std::span<const Vec3> points, float sole, const Vec3& up);

// If all its legs lie flat, they are lowered into a stance. If one of two twins is raised, as in a
// frame of a walk, it becomes the mirror image of the other. Most skeletons stay as they are.
// `spec` has its axes, and its legs name real joints.
Skeleton InStandingPose(Skeleton skeleton, const RigSpec& spec);

}  // namespace footfall::auto_rig
