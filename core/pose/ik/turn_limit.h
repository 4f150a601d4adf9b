#pragma once

#include "core/math/lane_geometry.h"
#include "core/rig/body_tree.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// Clamps the turn's twist and its swing, each on its own. A turn within both keeps its bits.
inline Quat WithinLimit(const Quat& turn, const TurnLimit& limit) {
  const Vec3 axis = Splat(limit.axis);
  const Quat centred = ShortWay(turn * Inverse(Splat(limit.centre)));
  const Quat twist = TwistOf(centred, axis);
  const Vec3 swing = (centred * Inverse(twist)).v;

  const Float twisted = Dot(twist.v, axis);
  const Float swung = Length(swing);
  const Float kept_twist = Clamp(twisted, limit.min_twist, limit.max_twist);
  const Float kept_swing = Min(swung, limit.max_swing);
  const Mask beyond = 1e-6f < Abs(twisted - kept_twist) + (swung - kept_swing);
  if (!Any(beyond)) return turn;
  const auto cosine = [](Float sine) { return Sqrt(Max(1 - sine * sine, 0)); };
  const Quat kept = Quat{swing * (kept_swing / swung), cosine(kept_swing)} *
                    Quat{axis * kept_twist, cosine(kept_twist)};
  return Select(beyond, kept * Splat(limit.centre), turn);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
