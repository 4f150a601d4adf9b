// Parts a figure into its trunk and the chains that come in mirrored pairs: legs, arms, wings,
// eyes and ears alike.
#pragma once

#include <array>
#include <vector>

#include "core/rig/auto/mirror.h"
#include "core/rig/auto/stick_figure.h"

namespace footfall::auto_rig {

struct LimbPair {
  // From the first joint that each has to itself, to its tip. The mirror's normal points to [0].
  std::array<JointPath, 2> sides;
  int mount = kNoJoint;  // The trunk joint that both hang under, unless they are roots.
};

struct Limbs {
  Mirror mirror;
  std::vector<LimbPair> pairs;
  std::vector<bool> in_trunk;  // For each joint.
};

Limbs FindLimbs(const StickFigure& figure, const Vec3& across);

// The line through the hips and shoulders of limbs that have the same bones, which no pose of
// those limbs changes. Zero if there are none.
Vec3 AcrossAlikeLimbs(const StickFigure& figure);

}  // namespace footfall::auto_rig
