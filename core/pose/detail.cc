#include <algorithm>
#include <cstddef>

#include "core/pose/stages.h"
#include "core/pose/stretchy_leg.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// Each is exact at both ends, so that a lane does not show whether its neighbours ran a stage.
Vec3 Dimmed(const Vec3& off, const Vec3& on, Float share) {
  return Select(share < 1, Select(0 < share, Mix(off, on, share), off), on);
}

Quat Dimmed(const Quat& off, const Quat& on, Float share) {
  return Select(share < 1, Select(0 < share, Mix(off, on, share), off), on);
}

Frame Dimmed(const Frame& off, const Frame& on, Float share) {
  return {Dimmed(off.rotation, on.rotation, share), Dimmed(off.position, on.position, share)};
}

LegAim Dimmed(const LegAim& off, LegAim on, Float share) {
  on.ankle = Dimmed(off.ankle, on.ankle, share);
  on.foot = Dimmed(off.foot, on.foot, share);
  on.toe = Dimmed(off.toe, on.toe, share);
  on.facing = Dimmed(off.facing, on.facing, share);
  return on;
}

void StandAtEase(Posing& posing) {
  const Figure& figure = *posing.figure;
  for (int bone = 0; bone < figure.size(); ++bone) {
    posing.local[bone] = {NoTurn(), Splat(figure.offsets[bone])};
  }
  for (const ArmFigure& arm : figure.arms) {
    posing.local[arm.shoulder].rotation = Splat(arm.shoulder_hang);
    posing.local[arm.elbow].rotation = Splat(arm.elbow_hang);
    for (const ArmFigure::Finger& finger : arm.fingers) {
      posing.local[finger.bone].rotation = Splat(finger.curl);
    }
  }
}

}  // namespace

void RunAsFinery(void (*stage)(Posing&), Posing& posing) {
  const Float share = posing.Finery();
  if (!Any(0 < share)) return;
  if (!Any(share < 1)) return stage(posing);

  const Figure& figure = *posing.figure;
  Frame* const plain = FOOTFALL_ON_STACK(Frame, figure.size());
  LegAim* const plain_aims = FOOTFALL_ON_STACK(LegAim, figure.legs.size());
  std::copy_n(posing.local, figure.size(), plain);
  std::copy_n(posing.aims, figure.legs.size(), plain_aims);
  stage(posing);
  for (int bone = 0; bone < figure.size(); ++bone) {
    posing.local[bone] = Dimmed(plain[bone], posing.local[bone], share);
  }
  for (size_t leg = 0; leg < figure.legs.size(); ++leg) {
    posing.aims[leg] = Dimmed(plain_aims[leg], posing.aims[leg], share);
  }
  posing.Place(0, figure.trunk_end);
}

void FadeToEase(Posing& posing) {
  const Float share = posing.Motion();
  if (!Any(share < 1)) return;
  const Figure& figure = *posing.figure;
  const int solved = Any(0 < share) ? figure.size() : 0;
  Frame* const moving = FOOTFALL_ON_STACK(Frame, figure.size());
  std::copy_n(posing.local, solved, moving);
  StandAtEase(posing);
  for (int bone = 0; bone < solved; ++bone) {
    posing.local[bone] = Dimmed(posing.local[bone], moving[bone], share);
  }
  posing.Place(0, figure.size());
  for (const LegFigure& leg : figure.legs) {
    if (leg.stretchy) RefitStretchyLeg(leg, share < 1, posing);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
