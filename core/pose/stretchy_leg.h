// A leg of one bone. Its foot's bone rides on it at whatever distance, so that controls and clips
// treat it as any other, and the scale is found last, from where the foot has ended up.
#pragma once

#include "core/pose/posing.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

struct Spanned {
  Quat turn;   // Of the bone, in the root's axes.
  Vec3 scale;  // Of its joint.
};

// Swings the bone from `facing` by the shortest arc, and writes its local turn and the foot's
// offset. `target` is from the hip.
Spanned SpanTo(const LegRig& leg, const Vec3& target, const Quat& facing, Posing& posing);

// Points the bone at its foot, which stays, and writes its scale.
void FinishStretchyLeg(const LegRig& leg, Posing& posing);

// The same again, for some lanes alone.
void RefitStretchyLeg(const LegRig& leg, Mask lanes, Posing& posing);

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
