// What a caller's controls and channels make of a foot that the gait has placed.
#pragma once

#include "core/controls/controller.h"
#include "core/locomotion/feet/placement.h"

namespace footfall {

class FootControls {
 public:
  FootControls(const Controller& controller, const Rig& rig, int leg, const Sole& sole,
               const BodyFrame& root);

  // The gait's foot, with the channels' toe break and without the roll that they have taken over.
  FootPose Gait(Placement placement) const;

  // A foot, moved by the IK control, and then turned about its pivots.
  FootPose Pose(const FootPose& gait) const;

  // What the IK control must hold, for the foot to end up so after its pivots.
  void Unpivot(Vec3& ankle_m, Quat& foot) const;

 private:
  const LegInHand& state_;
  Sole sole_;
  Hold ik_;
  FootPose pivoted_;  // From the ankle, in the foot's axes.
};

}  // namespace footfall
