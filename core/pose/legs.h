// One leg's analytic solve, which both starts and finishes the full-body solve.
#pragma once

#include "core/pose/posing.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// Writes the leg's local turns, and returns the swing of its plane. It stays short of straight by
// `slack`, a share of its length.
Quat PoseLeg(const LegRig& leg, const LegAim& aim, Float slack, Posing& posing);

// Decide lowers the body in good time. This makes up what a surprise has left, and raises it
// over legs that have no knees to take up the slack.
void DropToReach(Posing& posing);

inline Vec3 HipOf(const LegRig& leg, const Posing& posing) {
  return posing.model[leg.carrier] * Splat(leg.hip);
}

// From the leg's last joint to its end, in that bone's axes.
inline Vec3 LastBoneOf(const LegRig& leg, const Posing& posing) {
  return leg.stretchy ? posing.local[leg.foot].position
                      : Splat(leg.limb.segments[leg.limb.segment_count - 1].bone);
}

inline Vec3 EndOf(const LegRig& leg, const Posing& posing) {
  return posing.model[leg.segments[leg.limb.segment_count - 1]] * LastBoneOf(leg, posing);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
