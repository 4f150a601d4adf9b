#include "core/pose/ik/aim.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

Quat Aim(const Vec3& forward, const Vec3& up, const Vec3& towards, const Vec3& pole) {
  const Quat swing = ShortestArc(forward, towards);
  const Vec3 side = Cross(swing * up, towards);
  const Vec3 wanted_side = Cross(pole, towards);
  // With either side of no length, the twist comes out as none.
  const Float lengths = Sqrt(Dot(side, side) * Dot(wanted_side, wanted_side)) + 1e-12f;
  return ShortestArc(side, wanted_side, lengths) * swing;
}

void SolveAimChain(const AimChain& chain, const Vec3& target_model, const Frame* model,
                   Frame* local) {
  const Frame& tip = model[chain.links.front().joint];
  Vec3 forward = tip.rotation * Splat(chain.forward_local);
  Vec3 eye = tip.position;
  for (const AimLink& link : chain.links) {
    const Frame& pivot = model[link.joint];
    const Vec3 to_eye = eye - pivot.position;
    const Vec3 to_target = target_model - pivot.position;
    // The point on the line of sight that is as far from the pivot as the target is.
    const Float ahead = Dot(forward, to_eye);
    const Float sight =
        Sqrt(Max(Dot(to_target, to_target) - Dot(to_eye, to_eye) + ahead * ahead, 0));
    const Vec3 seen = to_eye + forward * (sight - ahead);

    Quat turn = Aim(Normalized(seen), pivot.rotation * Splat(chain.up_local), Normalized(to_target),
                    UnitY());
    if (link.share < 1) turn = PartOf(turn, link.share);
    local[link.joint].rotation = Inverse(model[link.parent].rotation) * turn * pivot.rotation;
    forward = turn * forward;
    eye = pivot.position + turn * to_eye;
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
