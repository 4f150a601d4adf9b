// The reverse foot: one angle rolls it over its heel, its ball and then the tip of its toe.
#pragma once

#include "core/locomotion/feet/placement.h"
#include "core/locomotion/ground/foothold.h"
#include "core/locomotion/root/travel.h"
#include "core/math/rotation.h"
#include "core/rig/body_metrics.h"

namespace footfall {

struct FootPose {
  Vec3 ankle_m;
  Quat foot;
  Quat toe;
};

// A foot before it rolls, in the root's frame. Seen from above, it keeps pointing along its yaw.
class FlatFoot {
 public:
  FlatFoot(const Placement& placement, const Travel& root);

  Vec3 Ankle(const Sole& sole, float roll_rad) const;
  FootPose Rolled(const Sole& sole, float roll_rad) const;

 private:
  Vec3 FromSole(const Vec3& point_m) const;

  Vec3 middle_m_;
  Vec3 up_;
  Vec3 forward_;
  Vec3 left_;
  float freedom_;
};

FootPose PoseFoot(const Sole& sole, const Placement& placement, const Travel& root);

inline Vec3 AnkleOf(const Sole& sole, const Placement& placement, const Travel& root) {
  return FlatFoot(placement, root).Ankle(sole, placement.roll_rad);
}

// The heel rises as the body leaves a foot behind, and where its skin would otherwise sink.
float PushOffRoll(const LegMetrics& leg, const Foothold& hold, float behind_m);

// How a foot meets the ground when it lands `ahead_m` of its home and `drop_m` below its last hold.
float LandingRoll(const LegMetrics& leg, const Foothold& hold, float ahead_m, float drop_m,
                  float bounce);

}  // namespace footfall
