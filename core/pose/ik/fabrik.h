// FABRIK: Aristidou and Lasenby's forward and backward reaching, on a chain of points.
#pragma once

#include <span>

#include "core/math/lane_geometry.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// Moves every point but the first, keeping their distances, so that the last reaches `target` or
// the chain points straight at it. A chain that must shorten bows out towards `bow`.
void SolveFabrik(const Vec3& target, const Vec3& bow, int iterations, std::span<Vec3> points);

// The turn of a bone that lay along `before` and lies along `after`. It goes on from the turn of
// the bone above by the shortest arc, and so adds no twist.
inline Quat TurnAlong(const Vec3& before, const Vec3& after, const Quat& above) {
  return ShortestArc(above * before, after, Dot(before, before)) * above;
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
