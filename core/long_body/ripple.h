// The legs of a long body step in waves that run from its head to its tail, each along the track.
#pragma once

#include "core/long_body/track.h"

namespace footfall {

// Step 2 of such a walker, whose gait's clock does not run.
void PlanRipple(const Backbone& backbone, const TrackLine& line, WalkJob& job, bool airborne);

// The frame of the body where it carries a leg, once it has gone `ahead_m` further.
struct LegBase {
  Vec3 origin_m;  // On the ground, abreast of the hip.
  Quat turn;
};
LegBase BaseOfLeg(int leg, float ahead_m, const Backbone& backbone, const TrackLine& line,
                  const ScaledBody& body);

}  // namespace footfall
