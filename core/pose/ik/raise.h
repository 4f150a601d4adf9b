#pragma once

#include "core/math/lane_geometry.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// The turn that moves the end of `arm` by `rise` along the unit vector `up`, and keeps the way that
// it points across that. One that points along `up` leans `away`.
inline Quat Raising(const Vec3& arm, Float rise, const Vec3& up, const Vec3& away) {
  constexpr float kSteepest = 0.9f;  // The sine of the angle that it is turned to.
  const Float square = Dot(arm, arm);
  const Float now = Dot(arm, up);
  const Float steepest = kSteepest * Sqrt(square);
  const Float height = Clamp(now + rise, Min(-steepest, now), Max(steepest, now));
  const Vec3 out =
      Normalized(Across(arm + away * Max(rise, 0), up)) * Sqrt(Max(square - height * height, 0));
  return ShortestArc(arm, out + up * height, square + 1e-18f);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
