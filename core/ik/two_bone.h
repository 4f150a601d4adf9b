#pragma once

#include "core/math/lane_geometry.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// The turns that take each bone from where it was to where it belongs.
struct TwoBoneSolution {
  Quat upper;
  Quat lower;
  Float missed_by;  // Zero when the target is in reach.
};

// Swings two bones, given as vectors, so that their end reaches `target` with the joint between
// them towards `pole`. All are in one space, and the target is measured from the first joint.
TwoBoneSolution SolveTwoBone(const Vec3& upper, const Vec3& lower, const Vec3& target,
                             const Vec3& pole);

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
