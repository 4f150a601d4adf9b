// What the legs tell of the body above them.
#pragma once

#include <span>
#include <vector>

#include "core/rig/auto/standing_figure.h"

namespace footfall::auto_rig {

struct Torso {
  Torso(const StandingFigure& standing, std::span<const JointPath> legs);

  std::span<const JointPath> legs;
  int hind_hip = kNoJoint;
  int front_hip = kNoJoint;
  // The mean leg's length, or a like measure of a legless creature.
  float leg_length = 0;
  // Joints below this height are roots and markers on the ground.
  float lowest_height = 0;
  // For each joint: whether it is in a leg or a detached foot, and whether a leg hangs under it.
  std::vector<bool> in_leg;
  std::vector<bool> bears_leg;
  // For each joint: whether it is on the midline, off the ground, and no leg, helper or attire.
  std::vector<bool> axial;
};

// The joint that carries the trunk. `head` may be kNoJoint.
int FindBody(const StandingFigure& standing, const Torso& torso, int head);

}  // namespace footfall::auto_rig
