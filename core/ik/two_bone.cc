#include "core/ik/two_bone.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

TwoBoneSolution SolveTwoBone(const Vec3& upper, const Vec3& lower, const Vec3& target,
                             const Vec3& pole) {
  const Float a = Length(upper);
  const Float b = Length(lower);
  const Float wanted = Length(target);
  const Float margin = (a + b) * 2e-4f;  // Folded flat, equal bones would have no direction.
  const Float reach = Clamp(wanted, Abs(a - b) + margin, a + b);

  // A target on the first joint has no direction either, so the limb folds along its own.
  const Mask folded = wanted < margin;
  const Vec3 towards = Select(folded, upper, target) * (1 / Select(folded, a, wanted));
  Vec3 outwards = pole - towards * Dot(pole, towards);
  if (const Mask lined_up = Dot(outwards, outwards) < 1e-10f; HWY_UNLIKELY(Any(lined_up))) {
    outwards = Select(lined_up, Vec3{-towards.y, towards.x - towards.z, towards.y}, outwards);
  }

  const Float along = (a * a - b * b + reach * reach) / (reach + reach);
  const Float out_squared = Max(a * a - along * along, 0);
  const Vec3 knee = towards * along + outwards * Sqrt(out_squared / Dot(outwards, outwards));
  const Quat swing = ShortestArc(upper, knee, a * a);
  const Quat bend = ShortestArc(swing * lower, towards * reach - knee, b * b);
  return {swing, bend * swing, Abs(wanted - reach)};
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
