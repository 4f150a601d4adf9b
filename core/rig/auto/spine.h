// Parts the joints between the body and the head into spine and neck.
#pragma once

#include <span>

#include "core/rig/auto/torso.h"

namespace footfall::auto_rig {

struct Backbone {
  JointPath spine;
  JointPath neck;
};

// Without a head (kNoJoint), the spine runs to the foremost limbs.
Backbone FindBackbone(const StandingFigure& standing, const Torso& torso,
                      std::span<const JointPath> arms, int body, int head);

}  // namespace footfall::auto_rig
