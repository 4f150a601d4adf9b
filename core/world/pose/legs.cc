#include <cstddef>

#include "core/ik/limb.h"
#include "core/world/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// Shares of a leg's length. A straight leg has no bend plane, and its knee snaps on the way there.
constexpr float kPlantedReach = 0.999f;
constexpr float kPlantedEase = 0.005f;
constexpr float kFreeReach = 0.988f;
constexpr float kFreeEase = 0.05f;
constexpr float kMaxRescue = 0.3f;

Vec3 HipOf(const LegFigure& leg, const Posing& posing) {
  return posing.model[leg.carrier] * Splat(leg.hip);
}

Vec3 MeanHip(const Posing& posing) {
  const std::vector<LegFigure>& legs = posing.figure->legs;
  if (legs.empty()) return posing.model[0].position;
  Vec3 sum = {0, 0, 0};
  for (const LegFigure& leg : legs) sum = sum + HipOf(leg, posing);
  return sum * (1 / static_cast<float>(legs.size()));
}

void MoveTrunk(const Vec3& by, Posing& posing) {
  posing.local[0].position = posing.local[0].position + by;
  posing.Place(0, posing.figure->trunk_end);
}

// Decide lowers the body in good time. This makes up what a surprise has left.
Float DropToReach(const Posing& posing) {
  Float drop = 0;
  for (size_t i = 0; i < posing.figure->legs.size(); ++i) {
    const LegFigure& leg = posing.figure->legs[i];
    const LegGoals& goals = posing.block->goals.legs[i];
    const float length = leg.limb.length;
    const Vec3 span = HipOf(leg, posing) - Load(goals.ankle, posing.first);
    const float reach = kPlantedReach * length;
    const Float out = Min(span.x * span.x + span.z * span.z, 1.1f * leg.widest * leg.widest);
    const Float headroom = Sqrt(Max(reach * reach - out, 0));
    const Float excess = SmoothPositive(span.y - headroom, kPlantedEase * length);
    const Float bound = 1 - Load(goals.freedom, posing.first);
    drop = Max(drop, Min(excess, kMaxRescue * length) * bound * bound);
  }
  return drop;
}

// A foot in the air gives way before its leg is straight, or folded flat.
Vec3 WithinReach(const Vec3& target, const Limb& limb, Float freedom) {
  const float length = limb.length;
  const Float distance = Length(target);
  const Float reach = (1 + (kFreeReach - 1) * freedom) * length;
  const Float excess = SmoothPositive(distance - reach, (1e-6f + kFreeEase * freedom) * length);
  const Float cramp = SmoothPositive(limb.shortest - distance, 2 * kFreeEase * length) * freedom;
  return target * (1 + (cramp - excess) / distance);
}

void ShareTwist(const LegFigure& leg, const LegFigure::Twist& twist, Posing& posing) {
  const bool last = twist.segment + 1 == leg.limb.segment_count;
  const int next = last ? leg.foot : leg.segments[twist.segment + 1];
  if (next == kNoBone) return;
  const Vec3 axis = Normalized(Splat(leg.limb.segments[twist.segment].bone));
  posing.local[twist.bone].rotation =
      PartOf(TwistOf(posing.local[next].rotation, axis), twist.share);
}

void PoseLeg(const LegFigure& leg, const LegGoals& goals, Posing& posing) {
  const Float freedom = Load(goals.freedom, posing.first);
  const Vec3 target =
      WithinReach(Load(goals.ankle, posing.first) - HipOf(leg, posing), leg.limb, freedom);
  const LimbSolution solution =
      SolveLimb(leg.limb, target, Load(goals.facing, posing.first), freedom);
  Quat above = posing.model[leg.carrier].rotation;
  const auto turn_next = [&](int bone, const Quat& turn) {
    posing.local[bone].rotation = Inverse(above) * turn;
    above = turn;
  };
  for (int i = 0; i < leg.limb.segment_count; ++i) turn_next(leg.segments[i], solution.turns[i]);
  if (leg.foot != kNoBone) turn_next(leg.foot, Load(goals.foot, posing.first));
  if (leg.toe != kNoBone) turn_next(leg.toe, Load(goals.toe, posing.first));
  for (const LegFigure::Twist& twist : leg.twists) ShareTwist(leg, twist, posing);
}

Vec3 EndOf(const LegFigure& leg, const Posing& posing) {
  const int last = leg.limb.segment_count - 1;
  return posing.model[leg.segments[last]] * Splat(leg.limb.segments[last].bone);
}

}  // namespace

void PlaceHips(Posing& posing) {
  const Vec3 shift = Load(posing.block->goals.hips, posing.first) - MeanHip(posing);
  MoveTrunk(shift, posing);
  for (size_t i = 0; i < posing.figure->legs.size(); ++i) {
    Store(HipOf(posing.figure->legs[i], posing), posing.block->feedback.hips[i], posing.first);
  }
  MoveTrunk({0, -DropToReach(posing), 0}, posing);
}

void PlantFeet(Posing& posing) {
  const Figure& figure = *posing.figure;
  const Goals& goals = posing.block->goals;
  for (size_t i = 0; i < figure.legs.size(); ++i) PoseLeg(figure.legs[i], goals.legs[i], posing);
  if (figure.floor != kNoBone) {
    posing.local[figure.floor].position.y =
        figure.offsets[figure.floor].y + Load(goals.floor, posing.first);
  }
  posing.Place(figure.trunk_end, figure.legs_end);

  Float missed_by = 0;
  for (size_t i = 0; i < figure.legs.size(); ++i) {
    const LegGoals& leg = goals.legs[i];
    const Float miss = Length(EndOf(figure.legs[i], posing) - Load(leg.ankle, posing.first));
    missed_by = Max(missed_by, Select(0 < Load(leg.freedom, posing.first), Float(0), miss));
  }
  Store(missed_by, posing.block->feedback.missed_by, posing.first);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
