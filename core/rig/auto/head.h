// Finds the head, and the eyes and ears on it.
#pragma once

#include <vector>

#include "core/rig/auto/torso.h"

namespace footfall::auto_rig {

struct FoundHead {
  int joint = kNoJoint;
  bool is_guess = false;  // Neither its name nor a face marks it.
};

FoundHead FindHead(const StandingFigure& standing, const Torso& torso);

// Left before right.
struct Face {
  std::vector<int> eyes;
  std::vector<JointPath> ears;
};

Face FindFace(const StandingFigure& standing, int head);

}  // namespace footfall::auto_rig
