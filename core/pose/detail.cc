#include <algorithm>
#include <cstddef>

#include "core/pose/stages.h"
#include "core/pose/stretchy_leg.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// Each is exact at both ends, so that a lane does not show whether its neighbours ran a stage.
Vec3 Faded(const Vec3& off, const Vec3& on, Float share) {
  return Select(share < 1, Select(0 < share, Mix(off, on, share), off), on);
}

Quat Faded(const Quat& off, const Quat& on, Float share) {
  return Select(share < 1, Select(0 < share, Mix(off, on, share), off), on);
}

Frame Faded(const Frame& off, const Frame& on, Float share) {
  return {Faded(off.rotation, on.rotation, share), Faded(off.position, on.position, share)};
}

LegAim Faded(const LegAim& off, LegAim on, Float share) {
  on.ankle = Faded(off.ankle, on.ankle, share);
  on.foot = Faded(off.foot, on.foot, share);
  on.toe = Faded(off.toe, on.toe, share);
  on.facing = Faded(off.facing, on.facing, share);
  return on;
}

}  // namespace

void RunAsSecondaryMotion(void (*stage)(Posing&), Posing& posing) {
  const Float share = posing.SecondaryMotion();
  if (!Any(0 < share)) return;
  if (!Any(share < 1)) return stage(posing);

  const PoseRig& pose_rig = *posing.pose_rig;
  Frame* const plain = FOOTFALL_ON_STACK(Frame, pose_rig.size());
  LegAim* const plain_aims = FOOTFALL_ON_STACK(LegAim, pose_rig.legs.size());
  std::copy_n(posing.local, pose_rig.size(), plain);
  std::copy_n(posing.aims, pose_rig.legs.size(), plain_aims);
  stage(posing);
  for (int bone = 0; bone < pose_rig.size(); ++bone) {
    posing.local[bone] = Faded(plain[bone], posing.local[bone], share);
  }
  for (size_t leg = 0; leg < pose_rig.legs.size(); ++leg) {
    posing.aims[leg] = Faded(plain_aims[leg], posing.aims[leg], share);
  }
  posing.Place(0, pose_rig.trunk_end);
}

void FadeToEase(Posing& posing) {
  const Float share = posing.Motion();
  if (!Any(share < 1)) return;
  const PoseRig& pose_rig = *posing.pose_rig;
  const int solved = Any(0 < share) ? pose_rig.size() : 0;
  Frame* const moving = FOOTFALL_ON_STACK(Frame, pose_rig.size());
  std::copy_n(posing.local, solved, moving);
  StandAtEase(posing);
  for (int bone = 0; bone < solved; ++bone) {
    posing.local[bone] = Faded(posing.local[bone], moving[bone], share);
  }
  posing.Place(0, pose_rig.size());
  for (const LegRig& leg : pose_rig.legs) {
    if (leg.stretchy) RefitStretchyLeg(leg, share < 1, posing);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
