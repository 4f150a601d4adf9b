// Cuts the limbs that a figure stands on down to the joints from hip to foot.
#pragma once

#include <span>
#include <vector>

#include "core/rig/auto/standing_figure.h"
#include "core/rig/auto/support.h"

namespace footfall::auto_rig {

// From front to back, left before right.
std::vector<JointPath> FindLegChains(const StandingFigure& standing, const Support& support);

// Whether the limb's second joint is already its ankle: one long bone comes down to a level foot.
bool IsAnkleWithoutKnee(const StickFigure& figure, std::span<const int> limb, const Vec3& up,
                        float floor);

// The hip, the joints that bend, and the foot: the chain without its twist joints.
JointPath BendingJoints(const StickFigure& figure, std::span<const int> chain, bool biped);

// Whether the leg reaches out to the side, as an insect's or a lizard's does.
bool IsSprawled(const StandingFigure& standing, std::span<const int> chain);

}  // namespace footfall::auto_rig
