// Says what was unclear about the legs that were found, and about limbs that were passed over.
#pragma once

#include <string>
#include <vector>

#include "core/rig/auto/support.h"
#include "core/rig/auto/torso.h"
#include "core/rig/spec/rig_spec.h"

namespace footfall::auto_rig {

inline constexpr char kNoLegsDoubt[] =
    R"(No pair of limbs reaches the ground, so it cannot walk. If it has legs, list each )"
    R"(one's joints from hip to foot in "legs".)";

void DoubtSupport(const StickFigure& figure, const Support& support,
                  std::vector<std::string>& doubts);

// Names each limb that reaches the floor, and is neither a leg nor a tail of `spec`.
void DoubtOtherLimbs(const StandingFigure& standing, const Torso& torso, const RigSpec& spec,
                     std::vector<std::string>& doubts);

}  // namespace footfall::auto_rig
