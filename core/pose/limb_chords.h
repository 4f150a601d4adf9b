// An arm or a leg that is already posed, and is bent from there.
#pragma once

#include "core/pose/ik/two_bone.h"
#include "core/pose/kneeless_leg.h"
#include "core/pose/posing.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

struct LimbChords {
  LimbChords(const LimbRig& its_limb, const Posing& posing)
      : limb(its_limb),
        start(posing.model[limb.upper].position),
        upper(posing.model[limb.knee].position - start),
        lower(posing.model[limb.end.bone] * Splat(limb.end.point) -
              posing.model[limb.knee].position),
        knee_direction(KneeDirection(
            upper, lower, posing.model[limb.upper].rotation * Splat(limb.knee_direction))) {}

  // Each of `end` and `pole` is a place in the root's frame, with a weight. It leaves the limb to
  // be placed again.
  void Bend(const Vec3& end, Float end_weight, const Vec3& pole, Float pole_weight,
            Posing& posing) const {
    if (limb.stretchy) {
      Vec3& offset = posing.local[limb.end.bone].position;
      offset = Mix(offset, Inverse(posing.model[limb.upper].rotation) * (end - start), end_weight);
      return;
    }
    if (limb.kneeless) return Swing(Mix(lower, end - start, end_weight), end_weight, posing);
    const TwoBoneSolution turns =
        Rebend(upper, lower, knee_direction,
               {Mix(upper + lower, end - start, end_weight), pole - start, pole_weight});
    const Mask moves = Moves(turns.lower, end_weight + pole_weight);
    posing.TurnBy(limb.upper, Select(moves, turns.upper, NoTurn()));
    posing.TurnBy(limb.knee, Select(moves, Inverse(turns.upper) * turns.lower, NoTurn()));
  }

  void Swing(const Vec3& target, Float weight, Posing& posing) const {
    const Quat turn = ShortestArc(Normalized(lower), DirectionOf(target, lower));
    const Mask moves = Moves(turn, weight);
    posing.TurnBy(limb.upper, Select(moves, turn, NoTurn()));
    Vec3& hip = posing.local[limb.upper].position;
    const Vec3 slid = Inverse(posing.CarrierTurn(limb.upper)) * Retraction(target, lower);
    hip = Select(moves, hip + slid, hip);
  }

  // A pose from outside may leave a bone with no length, and then `turn` is not a number.
  static Mask Moves(const Quat& turn, Float weight) {
    return 0 < Select(Abs(turn.w) < 2, weight, Float(0));
  }

  const LimbRig& limb;
  Vec3 start;
  Vec3 upper;
  Vec3 lower;
  Vec3 knee_direction;
};

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
