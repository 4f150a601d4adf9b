// Where its plan puts a foot, and how it rolls there.
#pragma once

#include "core/locomotion/lanes/lane_walker.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// placement.cc

HWY_INLINE Placement Standing(const LaneFoot& foot) {
  return {foot.hold.point_m, foot.hold.normal, foot.hold.yaw_rad, foot.stance_roll_rad, 0};
}

Float SwingTravel(Float share, Float softness);
Placement SwingAt(const LaneWalker& walker, const LaneFoot& foot, Float share);

// Where the plan has a foot whose swing, if it has one, has come to `share`.
Placement Planned(const LaneWalker& walker, const LaneFoot& foot, Float share);

// The same for now, with what is left of earlier plans.
Placement PlacementOf(const LaneWalker& walker, const LaneFoot& foot);

// foot_roll.cc

struct FootPose {
  Vec3 ankle_m;
  Quat foot;
  Quat toe;
};

// The reverse foot: one angle rolls it over its heel, its ball and then the tip of its toe. Seen
// from above, it keeps pointing along its yaw.
class FlatFoot {
 public:
  explicit FlatFoot(const Placement& placement);

  Vec3 Ankle(const Sole& sole, Float scale, Float roll_rad) const;
  FootPose Rolled(const Sole& sole, Float scale, Float roll_rad) const;

 private:
  Frame frame_;
  Float freedom_;
};

// How long a foot takes to come down flat.
Float StrikeSeconds(const LaneWalker& walker);

// The roll of a planted foot, `ahead_s` from now.
Float StanceRoll(const LaneWalker& walker, const LaneFoot& foot, Float ahead_s);

// Moves that roll on by a substep.
void RollStance(const LaneWalker& walker, LaneFoot& foot, Float dt_s);
Float LandingRoll(const LaneWalker& walker, const LaneFoot& foot, Float ahead_m);
Quat LegFacing(const BodyMetrics& body, Float scale, int leg, Float foot_yaw_rad,
               const Vec3& reach_m);

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
