// Finds the limbs that a figure stands on, for one choice of up.
#pragma once

#include <span>
#include <vector>

#include "core/rig/auto/limbs.h"

namespace footfall::auto_rig {

struct Support {
  // Each is a left and a right, or one leg alone, from its mount to its tip.
  std::vector<std::vector<JointPath>> groups;
  float floor = 0;  // Along up.
  // Grows with the number of legs, and with how steeply they stand.
  float firmness = 0;
  // The legs are bound straight out or folded flat, and hold nothing up yet.
  bool lies_flat = false;
  // Scenery or wings reach far under the soles.
  bool is_over_other_parts = false;
  // The first joints of limbs that are not legs, but nearly.
  std::vector<int> hovering;
  std::vector<int> footless;
};

Support FindSupport(const StickFigure& figure, const Limbs& limbs, const Vec3& up);

// The height of the lowest sole, along `up`. There must be a leg.
float FloorUnder(const StickFigure& figure, std::span<const JointPath> legs, const Vec3& up);

// The joint outside a leg that stands in for its bare tip, or kNoJoint.
int FindDetachedFoot(const StickFigure& figure, const JointPath& leg);

}  // namespace footfall::auto_rig
