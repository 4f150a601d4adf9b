#include "core/pose/ik/two_bone.h"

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

Vec3 KneeDirection(const Vec3& upper, const Vec3& lower, const Vec3& otherwise) {
  const Vec3 line = Normalized(upper + lower);
  const Vec3 out = Across(upper, line);
  const Float doubt = Max(5e-4f * Length(upper) - Length(out), 0);
  return Normalized(out + Across(otherwise, line) * doubt);
}

TwoBoneSolution Rebend(const Vec3& upper, const Vec3& lower, const Vec3& knee_direction,
                       const LimbTarget& target) {
  const Vec3 line = Normalized(upper + lower);
  const Vec3 towards = Normalized(target.end);
  // A straight limb would make a visible bend of the rounding in a target that it has reached.
  const Float rounding = 2e-6f * Length(upper + lower);
  const Float distance =
      Length(target.end) + Clamp(Length(upper + lower) - Length(target.end), -rounding, rounding);
  const TwoBoneSolution bent = SolveTwoBone(upper, lower, line * distance, knee_direction);
  const Quat swing = ShortestArc(line, towards);

  const Vec3 knee = swing * knee_direction;
  const Vec3 pole = Across(target.pole, towards);
  // The half-way vector, in the plane about the line. A pole on the line asks for no turn.
  const Float sine = Dot(Cross(knee, pole), towards);
  const Float cosine = Dot(knee, pole);
  const Float radius = Length(pole) + 1e-9f * Length(upper);
  const Quat orbit = Select(cosine < 0, Quat{towards * (radius - cosine), sine},
                            Quat{towards * sine, radius + cosine});
  const Quat turn = PartOf(ShortWay(Normalized(orbit)), target.pole_weight) * swing;
  return {turn * bent.upper, turn * bent.lower, bent.missed_by};
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
