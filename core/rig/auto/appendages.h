// Finds the chains that swing: arms, wings and tails.
#pragma once

#include <string>
#include <vector>

#include "core/rig/auto/torso.h"
#include "core/rig/spec/rig_spec.h"

namespace footfall::auto_rig {

// Whether a pair is long enough, and far enough up the body, to be arms or wings.
bool MayBeArms(const StandingFigure& standing, const Torso& torso, const LimbPair& pair);

// Whether a pair is under the head, or sits on it although the file hangs it from the neck.
bool IsOnHead(const StandingFigure& standing, const LimbPair& pair, int head);

// The shoulder, elbow and any wrist of each arm that is not on the head, left before right.
std::vector<JointPath> FindArms(const StandingFigure& standing, const Torso& torso, int head);

// The longest first.
std::vector<JointPath> FindTails(const StandingFigure& standing, const Torso& torso, int body,
                                 int head);

// Names each long pair that is well off the floor, and that neither `spec` nor its name explains.
void DoubtAppendages(const StandingFigure& standing, const Torso& torso, const RigSpec& spec,
                     std::vector<std::string>& doubts);

}  // namespace footfall::auto_rig
