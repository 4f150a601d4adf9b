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

// The unit vector from the line of two bones out to the joint between them. As they straighten it
// passes over to `otherwise`.
Vec3 KneeDirection(const Vec3& upper, const Vec3& lower, const Vec3& otherwise);

struct LimbTarget {
  Vec3 end;   // From the first joint,
  Vec3 pole;  // as this is.
  Float pole_weight;
};

// Bends two bones in the plane that they have, swings them to the target by the shortest arc, and
// turns them about their line to the pole. Bones that are there already do not move.
TwoBoneSolution Rebend(const Vec3& upper, const Vec3& lower, const Vec3& knee_direction,
                       const LimbTarget& target);

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
