// A body that sits, lies or climbs meets the ground with more than its feet.
#include <cstddef>
#include <limits>
#include <span>

#include "core/math/lane_easing.h"
#include "core/pose/ik/raise.h"
#include "core/pose/ik/two_bone.h"
#include "core/pose/legs.h"
#include "core/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

constexpr float kContactEase = 0.25f;  // Of the ease with which a tail meets the ground.
constexpr float kSteepestTail =
    0.35f;  // A sine. A thick one sinks in a little, and does not stand up.

struct Plane {
  Plane(const PlaneRows& rows, const Posing& posing)
      : normal(posing.Read(rows.normal)), offset(posing.Read(rows.offset)) {}

  Mask known() const { return 0 < Dot(normal, normal); }
  Float HeightOf(const Vec3& point) const { return Dot(normal, point) - offset; }

  Vec3 normal;
  Float offset;
};

void LayOn(const Plane& ground, std::span<const LooseSphere> spheres, Float limp, Float heeded,
           float steepest_sine, Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  for (const LooseSphere& sphere : spheres) {
    const Frame& bone = posing.model[sphere.bone];
    const Vec3 arm = bone.rotation * Splat(sphere.offset);
    const Float highest = Max(ground.HeightOf(bone.position), 0) + steepest_sine * Length(arm);
    const Float depth = Min(highest, sphere.radius) - ground.HeightOf(bone.position + arm);
    const Float droop = limp * sphere.droop_sine * Length(arm);
    const Float free = 1 - Max(posing.HoldOn(sphere.bone), posing.BaseOf(sphere.bone));
    const Float rise =
        (SmoothPositive(depth + droop, kContactEase * pose_rig.clearance_ease) - droop) * free *
        heeded;
    const Mask moves = ground.known() & (0 < Abs(rise));
    if (!Any(moves)) continue;
    posing.TurnBy(sphere.bone,
                  Select(moves, Raising(arm, rise, ground.normal, Splat(sphere.away)), NoTurn()));
    posing.Place(sphere.bone, pose_rig.trunk_end);
  }
}

// The lower leg swings up about the ankle, and the two bones above it bend to meet it.
void RaiseHock(const LegRig& leg, const FoldingLeg& folding, const Plane& ground, Mask rests,
               Posing& posing) {
  const int hock = leg.segments[folding.hock];
  const int knee = leg.segments[folding.hock - 1];
  const Vec3 hip = posing.model[leg.segments[0]].position;
  const Vec3 ankle = EndOf(leg, posing);
  const Vec3 shank = posing.model[hock].position - ankle;
  const Float depth = SmoothPositive(folding.hock_radius - ground.HeightOf(ankle + shank),
                                     kContactEase * posing.pose_rig->clearance_ease);
  const Mask moves = rests & (0 < depth);
  if (!Any(moves)) return;
  const Quat swing = Raising(shank, depth, ground.normal, {0, 0, -1});
  const Vec3 upper = posing.model[knee].position - hip;
  const Vec3 lower = ankle + shank - posing.model[knee].position;
  const TwoBoneSolution turns = Rebend(upper, lower, KneeDirection(upper, lower, UnitZ()),
                                       {ankle + swing * shank - hip, UnitZ(), 0});
  const Mask reaches = moves & (turns.missed_by < 1e-3f * leg.limb.length);
  const auto turn = [&](int bone, const Quat& by) {
    if (bone != kNoBone) posing.TurnBy(bone, Select(reaches, by, NoTurn()));
  };
  turn(leg.segments[0], turns.upper);
  turn(knee, Inverse(turns.upper) * turns.lower);
  turn(hock, Inverse(turns.lower) * swing);
  turn(leg.foot, Inverse(swing));
  posing.Place(leg.segments[0], posing.pose_rig->legs_end);
}

// The whole leg swings out to its side, about the line from its hip to its ankle.
void RaiseKnee(const LegRig& leg, const FoldingLeg& folding, const Plane& ground, Mask rests,
               Posing& posing) {
  const int knee = leg.segments[folding.hock > 0 ? folding.hock - 1 : leg.limb.knee];
  const Vec3 hip = posing.model[leg.segments[0]].position;
  const Float depth =
      SmoothPositive(folding.knee_radius - ground.HeightOf(posing.model[knee].position),
                     kContactEase * posing.pose_rig->clearance_ease);
  const Mask moves = rests & (0 < depth);
  if (!Any(moves)) return;
  const Vec3 axis = Normalized(EndOf(leg, posing) - hip);
  const Vec3 arm = Across(posing.model[knee].position - hip, axis);
  const Vec3 up = Across(ground.normal, axis);
  const float side = posing.pose_rig->rest_positions[leg.segments[0]].x < 0 ? -0.5f : 0.5f;
  const Vec3 out = Across(posing.model[0].rotation * Vec3{side, 0, 0}, axis);
  const Quat raising =
      Raising(arm, depth * Length(up) / (Dot(up, up) + 0.05f), Normalized(up), out);
  const Quat swing = Select(moves, TwistOf(raising, axis), NoTurn());
  posing.TurnBy(leg.segments[0], swing);
  if (leg.foot != kNoBone) posing.TurnBy(leg.foot, Select(moves, Inverse(swing), NoTurn()));
  posing.Place(leg.segments[0], posing.pose_rig->legs_end);
}

}  // namespace

void RestTrunkOnGround(Posing& posing) {
  const GroundContactRows* rows = posing.block->goals.ground_contact.get();
  if (rows == nullptr || !Any(0 < posing.Read(rows->rests))) return;
  const Plane ground(rows->behind, posing);
  Float gap = std::numeric_limits<float>::max();
  for (const BoneSphere& sphere : posing.pose_rig->contact.trunk) {
    gap =
        Min(gap, ground.HeightOf(posing.model[sphere.bone] * Splat(sphere.offset)) - sphere.radius);
  }
  const Float rests = posing.Read(rows->rests) * (1 - posing.BaseOf(0));
  const Float sunk = SmoothPositive(-gap, kContactEase * posing.pose_rig->clearance_ease);
  const Float rise = (sunk - posing.Read(rows->settles) * (gap + sunk)) * rests;
  Float& height = posing.local[0].position.y;
  height = Select(0 < rests, height + rise / Max(ground.normal.y, 0.5f), height);
  posing.Place(0, posing.pose_rig->trunk_end);
}

void FoldLegsOverGround(Posing& posing) {
  const GroundContactRows* rows = posing.block->goals.ground_contact.get();
  if (rows == nullptr) return;
  const Plane ground(rows->behind, posing);
  const Mask rests = 0 < posing.Read(rows->rests);
  for (size_t i = 0; i < posing.pose_rig->legs.size() && Any(rests); ++i) {
    const LegRig& leg = posing.pose_rig->legs[i];
    const FoldingLeg& folding = posing.pose_rig->contact.legs[i];
    if (folding.hock > 0) RaiseHock(leg, folding, ground, rests, posing);
    if (leg.limb.segment_count > 1) RaiseKnee(leg, folding, ground, rests, posing);
  }
}

void LayLooseParts(Posing& posing) {
  const Goals& goals = posing.block->goals;
  const GroundContactRows* rows = goals.ground_contact.get();
  if (rows == nullptr) return;
  const ContactRig& contact = posing.pose_rig->contact;
  const Float eats = goals.mouth.get() != nullptr ? posing.Read(goals.mouth.get()->weight) : 0;
  const Plane ahead(rows->ahead, posing);
  LayOn(ahead, contact.neck, posing.Read(rows->limp_neck), 1 - eats, 1, posing);
  LayOn(ahead, contact.arms, posing.Read(rows->limp_arms), 1, 1, posing);
  LayOn(Plane(rows->behind, posing), contact.tails, posing.Read(rows->settles), 1, kSteepestTail,
        posing);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
