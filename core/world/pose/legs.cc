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
  const Frame& carrier = posing.model[leg.carrier];
  return carrier.position + carrier.rotation * Splat(leg.hip);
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
  for (size_t bone = 0; bone < posing.figure->trunk_carriers.size(); ++bone) {
    posing.model[bone].position = posing.model[bone].position + by;
  }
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

// Puts a bone where it rests relative to a point that has moved to `moved.position`.
void Carry(int bone, const Float3& rest_point, const Frame& moved, Posing& posing) {
  const Vec3 offset = Splat(posing.figure->rest_positions[bone]) - Splat(rest_point);
  posing.model[bone] = {moved.rotation, moved.position + moved.rotation * offset};
}

void ShareTwist(const LegFigure& leg, const LegFigure::Twist& twist, const Quat& foot,
                Posing& posing) {
  const int bone = leg.segments[twist.segment];
  const Frame& segment = posing.model[bone];
  const bool last = twist.segment + 1 == leg.limb.segment_count;
  const Quat& next = last ? foot : posing.model[leg.segments[twist.segment + 1]].rotation;
  const Quat between = Inverse(segment.rotation) * next;
  const Vec3 axis = Normalized(Splat(leg.limb.segments[twist.segment].bone));
  const Float sign = Select(between.w < 0, Float(-1), Float(1));
  const Quat whole = Normalized(Quat{axis * (Dot(between.v, axis) * sign), Abs(between.w) + 1e-6f});
  Carry(twist.bone, posing.figure->rest_positions[bone], segment, posing);
  posing.model[twist.bone].rotation = segment.rotation * PartOf(whole, twist.share);
}

// Returns where the leg ends.
Vec3 PoseLeg(const LegFigure& leg, const LegGoals& goals, Posing& posing) {
  const Float freedom = Load(goals.freedom, posing.first);
  Vec3 joint = HipOf(leg, posing);
  const Vec3 target = WithinReach(Load(goals.ankle, posing.first) - joint, leg.limb, freedom);
  const LimbSolution solution =
      SolveLimb(leg.limb, target, Load(goals.facing, posing.first), freedom);
  for (int i = 0; i < leg.limb.segment_count; ++i) {
    posing.model[leg.segments[i]] = {solution.turns[i], joint};
    joint = joint + solution.turns[i] * Splat(leg.limb.segments[i].bone);
  }

  const Frame ankle = {
      leg.lies_flat ? Load(goals.foot, posing.first) : solution.turns[leg.limb.segment_count - 1],
      joint};
  for (const int foot : leg.feet) Carry(foot, leg.end, ankle, posing);
  if (leg.toe != kNoBone) {
    Carry(leg.toe, leg.end, ankle, posing);
    posing.model[leg.toe].rotation = Load(goals.toe, posing.first);
  }
  for (const LegFigure::Twist& twist : leg.twists) ShareTwist(leg, twist, ankle.rotation, posing);
  return joint;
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
  Float missed_by = 0;
  for (size_t i = 0; i < posing.figure->legs.size(); ++i) {
    const LegGoals& goals = posing.block->goals.legs[i];
    const Vec3 end = PoseLeg(posing.figure->legs[i], goals, posing);
    const Float miss = Length(end - Load(goals.ankle, posing.first));
    missed_by = Max(missed_by, Select(0 < Load(goals.freedom, posing.first), Float(0), miss));
  }
  Store(missed_by, posing.block->feedback.missed_by, posing.first);
  if (const int floor = posing.figure->floor; floor != kNoBone) {
    Carry(floor, {}, {NoTurn(), UnitY() * Load(posing.block->goals.floor, posing.first)}, posing);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
