#include "core/pose/ik/limb.h"

#include "core/pose/ik/two_bone.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

constexpr float kMaxBendQuarterTangent = 0.75f;  // 147°.
constexpr float kMaxCurlShare = 0.8f;

// How far the joints other than the knee are bent, as factors on `rest_bend` and `curl`.
struct Fold {
  Float bend;
  Float curl;
};

// A chain shortens by the square of its angles, so the angles go with the root of its slack.
Fold FoldFor(const Limb& limb, Float distance, Float curl) {
  const Float slack = Max(1 - distance * (1 / limb.length), 0);
  const Float curled = limb.curls ? curl * kMaxCurlShare : Float(0);
  const Float bend = Sqrt(slack * (1 - curled * curled) * (1 / limb.rest_slack));
  // That holds for small angles. Opening a little sooner always leaves the knee some slack.
  return {bend * (0.75f + 0.25f * Min(bend, 1)), Sqrt(slack) * curled};
}

Quat FoldJoint(const Limb::Segment& segment, const Fold& fold) {
  const Vec3 rest = Splat(segment.rest_bend);
  const Vec3 wanted = rest * fold.bend + Splat(segment.curl) * fold.curl;
  const Float limit = Max(Length(rest), kMaxBendQuarterTangent);
  const Vec3 bend = wanted * Min(limit / Length(wanted), 1);
  return FromQuarterTangent(bend) * Inverse(FromQuarterTangent(rest));
}

// Folds the segments from `first` up to `end`, and returns the straight line across them.
Vec3 FoldChord(const Limb& limb, int first, int end, const Fold& fold, LimbSolution& solution) {
  solution.turns[first] = NoTurn();
  Vec3 chord = Splat(limb.segments[first].bone);
  for (int i = first + 1; i < end; ++i) {
    solution.turns[i] = solution.turns[i - 1] * FoldJoint(limb.segments[i], fold);
    chord = chord + solution.turns[i] * Splat(limb.segments[i].bone);
  }
  return chord;
}

}  // namespace

LimbSolution SolveLimb(const Limb& limb, const Vec3& target, const Quat& facing, Float curl) {
  const Float distance = Length(target);
  const Fold fold = limb.segment_count > 2 ? FoldFor(limb, distance, curl) : Fold{1, 0};
  LimbSolution solution;
  const Vec3 upper = FoldChord(limb, 0, limb.knee, fold, solution);
  const Vec3 lower = FoldChord(limb, limb.knee, limb.segment_count, fold, solution);

  const Vec3 direction = Splat(limb.direction);
  const TwoBoneSolution bent = SolveTwoBone(upper, lower, direction * distance, Splat(limb.pole));
  const Quat swing = ShortestArc(facing * direction, target, distance) * facing;
  const Quat upper_turn = swing * bent.upper;
  const Quat lower_turn = swing * bent.lower;
  for (int i = 0; i < limb.segment_count; ++i) {
    solution.turns[i] = (i < limb.knee ? upper_turn : lower_turn) * solution.turns[i];
  }
  solution.swing = swing;
  solution.missed_by = bent.missed_by;
  return solution;
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
