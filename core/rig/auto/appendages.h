// Finds the chains that swing: arms, wings and tails.
#pragma once

#include <vector>

#include "core/rig/auto/torso.h"

namespace footfall::auto_rig {

// Whether a pair is long enough, and far enough up the body, to be arms or wings.
bool MayBeArms(const StandingFigure& standing, const Torso& torso, const LimbPair& pair);

// The shoulder, elbow and wrist of each arm that is not on the head, left before right.
std::vector<JointPath> FindArms(const StandingFigure& standing, const Torso& torso, int head);

// The longest first.
std::vector<JointPath> FindTails(const StandingFigure& standing, const Torso& torso, int body,
                                 int head);

}  // namespace footfall::auto_rig
