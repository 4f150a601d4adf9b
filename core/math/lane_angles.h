// Between turns and angles of up to 180° either way, in lanes. Each is within 0.003°.
#pragma once

#include "core/math/lane_geometry.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// Of the part of `turn` that is about the unit vector `axis`.
HWY_INLINE Float AngleAbout(const Vec3& axis, const Quat& turn) {
  const Quat twist = TwistOf(turn, axis);
  const Float t = Dot(twist.v, axis) / (1 + twist.w);
  const Float s = t * t;  // The arc tangent is Abramowitz and Stegun's 4.4.47.
  return 4 * t *
         (0.9998660f + s * (-0.3302995f + s * (0.1801410f + s * (-0.0851330f + s * 0.0208351f))));
}

HWY_INLINE Quat About(const Vec3& axis, Float radians) {
  const Float x = radians * 0.25f;
  const Float s = x * x;  // A Padé approximant of the tangent.
  return FromQuarterTangent(axis * (x * (105 - 10 * s) / (105 + s * (s - 45))));
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
