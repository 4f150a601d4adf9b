#pragma once

#include <array>

#include "core/math/lane_geometry.h"
#include "core/rig/ik_chains.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

struct LimbSolution {
  std::array<Quat, kMaxLimbSegments> turns;  // Of each segment, from the rest pose.
  Quat swing;                                // Of the limb's plane.
  Float missed_by;                           // Zero when the target is in reach.
};

// Bends the limb in its own plane until it is as long as `target` is far, then swings it there
// from `facing` by the shortest arc. So the knee has no pole to flip through. `curl`, from 0 to 1,
// hands the bend to the joints that curl.
LimbSolution SolveLimb(const Limb& limb, const Vec3& target, const Quat& facing, Float curl);

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
