// The reverse foot: one angle rolls it over its heel, its ball and then the tip of its toe.
#pragma once

#include "core/locomotion/ground/foothold.h"
#include "core/locomotion/placement.h"
#include "core/locomotion/travel.h"
#include "core/math/rotation.h"
#include "core/rig/physique.h"

namespace footfall {

struct FootPose {
  Vec3 ankle_m;
  Quat foot;
  Quat toe;
};

// Both are in the root's frame.
FootPose PoseFoot(const Sole& sole, const Placement& placement, const Travel& root);
Vec3 AnkleOf(const Sole& sole, const Placement& placement, const Travel& root);

// The heel rises as the body leaves a foot behind, and where its skin would otherwise sink.
float PushOffRoll(const LegPhysique& leg, const Foothold& hold, float behind_m);

// How a foot meets the ground when it lands `ahead_m` of its home and `drop_m` below its last hold.
float LandingRoll(const LegPhysique& leg, const Foothold& hold, float ahead_m, float drop_m,
                  float bounce);

}  // namespace footfall
