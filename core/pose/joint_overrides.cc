#include <cstddef>

#include "core/pose/legs.h"
#include "core/pose/limb_chords.h"
#include "core/pose/stages.h"
#include "core/pose/stretchy_leg.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

constexpr float kSoftFloorLegs = 0.02f;  // A straight knee would snap at a hard one.

Float HandedWeight(int bone, const Posing& posing) {
  return bone == kNoBone ? Float(0) : posing.Read(posing.block->goals.handed[bone].weight);
}

Float HandedAtOrAbove(int bone, const Posing& posing) {
  Float weight = 0;
  for (; bone != kNoBone; bone = posing.pose_rig->carriers[bone]) {
    weight = Max(weight, HandedWeight(bone, posing));
  }
  return weight;
}

Float HandedInLeg(const LegRig& leg, const Posing& posing) {
  Float weight = HandedWeight(leg.foot, posing);
  for (int i = 0; i < leg.limb.segment_count; ++i) {
    weight = Max(weight, HandedWeight(leg.segments[i], posing));
  }
  return weight;
}

// Goes the way round that passes `posed`. The short way could change sides half-way through a blend
// from a body that lies face down and head to tail.
Quat MixBy(const Quat& posed, const Quat& from, const Quat& to, Float share) {
  const auto towards = [&](const Quat& q, Float part) {
    return Select(Dot(q.v, posed.v) + q.w * posed.w < 0, -part, part);
  };
  const Float a = towards(from, 1 - share);
  const Float b = towards(to, share);
  return Normalized(Quat{from.v * a + to.v * b, from.w * a + to.w * b});
}

void MixInHanded(Posing& posing) {
  for (int bone = 0; bone < posing.pose_rig->size(); ++bone) {
    const HandedRows& rows = posing.block->goals.handed[bone];
    const Float weight = posing.Read(rows.weight);
    if (!Any(0 < weight)) continue;
    Frame& local = posing.local[bone];
    const Quat turn =
        MixBy(posing.Read(rows.posed), local.rotation, posing.Read(rows.frame.rotation), weight);
    local.rotation = Select(0 < weight, turn, local.rotation);
    local.position = local.position * (1 - weight) + posing.Read(rows.frame.position) * weight;
  }
  posing.Place(0, posing.pose_rig->size());
}

// A foot on its way between two poses does not swing through the ground.
Float LiftOverFloor(Float depth, Float handed, float leg_length) {
  const Float sunk = Max(depth, 0);
  const Float fourth = handed * handed * handed * handed;
  return sunk * sunk / (sunk + kSoftFloorLegs * leg_length) * (1 - fourth * fourth);
}

// A leg of the creature's own keeps its foot at `own`, wherever the game puts its hip.
void KeepFoot(size_t index, const Frame& own, Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  const LegRig& leg = pose_rig.legs[index];
  const Float handed = HandedInLeg(leg, posing);
  const Float moved = Max(HandedAtOrAbove(leg.carrier, posing), handed);
  const Mask bends = 0 < moved * (1 - handed);
  if (!Any(bends)) return;
  const Float kept = Select(bends, 1 - handed / Max(moved, 1e-30f), Float(0));
  Vec3 ankle = Mix(EndOf(leg, posing), own.position, kept);
  ankle.y = ankle.y + LiftOverFloor(own.position.y - ankle.y, handed, leg.limb.length);
  LimbChords(pose_rig.handles.legs[index], posing)
      .Bend(ankle, Select(bends, Float(1), Float(0)), UnitZ(), 0, posing);
  posing.Place(leg.segments[0], pose_rig.legs_end);
  if (leg.foot != kNoBone) posing.TurnTo(leg.foot, own.rotation, kept);
  posing.Place(leg.segments[0], pose_rig.legs_end);

  Row& missed_by = posing.block->feedback.missed_by;
  const Float miss = Length(EndOf(leg, posing) - own.position);
  const Float planted =
      Select(0 < posing.Read(posing.block->goals.legs[index].freedom) + handed, Float(0), miss);
  Store(Max(posing.Read(missed_by), Select(bends, planted, Float(0))), missed_by, posing.first);
}

void ReportBones(Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  Feedback& feedback = posing.block->feedback;
  for (int bone = 0; bone < pose_rig.size(); ++bone) {
    Store(posing.local[bone].rotation, feedback.bones[bone].rotation, posing.first);
    Store(posing.local[bone].position, feedback.bones[bone].position, posing.first);
  }
}

}  // namespace

void YieldToGame(Posing& posing) {
  if (posing.block->goals.handed.empty()) return;
  const PoseRig& pose_rig = *posing.pose_rig;
  Frame* const feet = FOOTFALL_ON_STACK(Frame, pose_rig.legs.size());
  posing.Place(pose_rig.trunk_end, pose_rig.legs_end);
  for (size_t i = 0; i < pose_rig.legs.size(); ++i) {
    const LegRig& leg = pose_rig.legs[i];
    feet[i] = {leg.foot == kNoBone ? NoTurn() : posing.model[leg.foot].rotation,
               EndOf(leg, posing)};
  }
  MixInHanded(posing);
  for (size_t i = 0; i < pose_rig.legs.size(); ++i) KeepFoot(i, feet[i], posing);
  ReportBones(posing);  // Before a refit, whose turns would mislead `MixBy` in the next tick.
  for (const LegRig& leg : pose_rig.legs) {
    if (!leg.stretchy) continue;
    const Float moved = Max(HandedAtOrAbove(leg.carrier, posing), HandedInLeg(leg, posing));
    RefitStretchyLeg(leg, 0 < moved, posing);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
