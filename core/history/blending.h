// The parts of `Blend`, for those without a whole pose. They give the same bits everywhere.
#pragma once

#include "core/history/pose.h"

namespace footfall {

// Each turns the short way round.
Quat Blend(const Quat& from, const Quat& to, float share);
Root Blend(const Root& from, const Root& to, float share);
Platform Blend(const Platform& from, const Platform& to, float share);

// Moves only the joints and their scales, towards another pose of the same rig.
void BlendJoints(const Pose& to, float share, Pose& pose);

}  // namespace footfall
