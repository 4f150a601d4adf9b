#include <cstddef>

#include "core/pose/ik/fabrik.h"
#include "core/pose/ik/turn_limit.h"
#include "core/pose/legs.h"
#include "core/pose/limb_chords.h"
#include "core/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// The bones from `first` up to `end`: the trunk, or all the others.
struct BoneRange {
  int first;
  int end;
};

void HoldBones(const BoneRange& range, Posing& posing) {
  for (int bone = range.first; bone < range.end; ++bone) {
    if (const int fk = posing.pose_rig->handles.fk[bone]; posing.IsHeld(fk)) {
      const LaneControlTarget control_target = posing.TargetOf(fk);
      Frame& local = posing.local[bone];
      posing.TurnTo(bone, control_target.target.rotation, control_target.rotation_weight);
      local.position =
          Mix(local.position, control_target.target.position, control_target.position_weight);
    }
    posing.Place(bone, bone + 1);
  }
}

// A hand goes on from its forearm, where a foot keeps its turn.
void HoldLimb(const LimbRig& limb, bool keeps_end, const BoneRange& range, Posing& posing) {
  if (!posing.IsHeld(limb.ik) && !posing.IsHeld(limb.pole)) return;
  const LaneControlTarget ik = posing.TargetOf(limb.ik);
  const LaneControlTarget pole = posing.TargetOf(limb.pole);
  const Mask moves = 0 < ik.position_weight + pole.position_weight;
  const Quat hand_before = limb.hand == kNoBone ? NoTurn() : posing.model[limb.hand].rotation;
  LimbChords(limb, posing)
      .Bend(ik.target.position, ik.position_weight, pole.target.position, pole.position_weight,
            posing);
  posing.Place(limb.upper, range.end);
  if (limb.hand == kNoBone) return;
  if (keeps_end) posing.TurnTo(limb.hand, hand_before, Select(moves, Float(1), Float(0)));
  posing.TurnTo(limb.hand, ik.target.rotation, ik.rotation_weight);
  posing.Place(limb.hand, range.end);
}

void FlattenHand(const ArmRig& arm, const LimbRig& limb, Posing& posing) {
  if (!posing.IsHeld(limb.ik)) return;
  const Goals& goals = posing.block->goals;
  const Float flat = posing.Read(goals.control_targets[goals.target_of[limb.ik]].flat_hand);
  for (const ArmRig::Finger& finger : arm.fingers) {
    posing.local[finger.bone].rotation = Mix(posing.local[finger.bone].rotation, NoTurn(), flat);
  }
}

void Reach(const ReachRig& reach, Posing& posing) {
  if (!posing.IsHeld(reach.control)) return;
  const LaneControlTarget control_target = posing.TargetOf(reach.control);
  const size_t count = reach.bones.size();
  const int end = posing.pose_rig->size();
  posing.Place(posing.pose_rig->trunk_end, end);
  Vec3* const points = FOOTFALL_ON_STACK(Vec3, count);
  const auto place_of = [&](size_t i) { return posing.model[reach.bones[i]].position; };
  for (size_t i = 0; i < count; ++i) points[i] = place_of(i);
  SolveFabrik(
      Mix(points[count - 1], control_target.target.position, control_target.position_weight),
      posing.model[reach.bones[0]].rotation * Splat(reach.bow), reach.iterations, {points, count});

  Quat above = NoTurn();
  for (size_t i = 0; i + 1 < count; ++i) {
    const Quat turn = TurnAlong(place_of(i + 1) - place_of(i), points[i + 1] - points[i], above);
    posing.TurnBy(reach.bones[i],
                  Select(0 < control_target.position_weight, Inverse(above) * turn, NoTurn()));
    above = turn;
  }
  posing.Place(reach.bones[0], end);
  const int last = reach.bones.back();
  if (reach.end_rotation)
    posing.TurnTo(last, Splat(*reach.end_rotation), control_target.position_weight);
  posing.TurnTo(last, control_target.target.rotation, control_target.rotation_weight);
  posing.Place(last, end);
}

void ReachAll(bool before_legs, Posing& posing) {
  for (const ReachRig& reach : posing.pose_rig->handles.reaches) {
    if (reach.before_legs == before_legs) Reach(reach, posing);
  }
}

}  // namespace

void KeepLimits(Posing& posing) {
  const std::vector<BoneLimit>& limits = posing.pose_rig->handles.full_body.limits;
  if (limits.empty()) return;
  for (const auto& [bone, limit] : limits) {
    posing.local[bone].rotation = WithinLimit(posing.local[bone].rotation, limit);
  }
  posing.Place(0, posing.pose_rig->size());
}

void HoldTrunk(Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  const BoneRange trunk = {0, pose_rig.trunk_end};
  if (!posing.block->goals.control_targets.empty()) HoldBones(trunk, posing);
  DropToReach(posing);
  for (size_t i = 0; i < pose_rig.arms.size(); ++i) {
    HoldLimb(pose_rig.handles.arms[i], /*keeps_end=*/false, trunk, posing);
    FlattenHand(pose_rig.arms[i], pose_rig.handles.arms[i], posing);
  }
  ReachAll(/*before_legs=*/true, posing);
  KeepLimits(posing);
  if (pose_rig.gaze.empty()) return;
  Store(posing.model[pose_rig.gaze.front().joint].position, posing.block->feedback.head,
        posing.first);
}

void HoldLegsAndExtras(Posing& posing) {
  const BoneRange others = {posing.pose_rig->trunk_end, posing.pose_rig->size()};
  if (!posing.block->goals.control_targets.empty()) HoldBones(others, posing);
  for (const LimbRig& leg : posing.pose_rig->handles.legs)
    HoldLimb(leg, /*keeps_end=*/true, others, posing);
  ReachAll(/*before_legs=*/false, posing);
  KeepLimits(posing);
}

void ReportControlTargets(Posing& posing) {
  const PoseRigHandles& handles = posing.pose_rig->handles;
  const Goals& goals = posing.block->goals;
  if (goals.control_targets.empty()) return;
  std::vector<FrameRows>& reached = posing.block->feedback.control_targets;
  posing.Place(0, posing.pose_rig->size());
  for (size_t i = 0; i < goals.control_targets.size(); ++i) {
    const BonePoint& anchor = handles.anchors[goals.control_targets[i].control];
    Store(posing.model[anchor.bone] * Splat(anchor.point), reached[i].position, posing.first);
    Store(Normalized(posing.model[anchor.bone].rotation), reached[i].rotation, posing.first);
  }
  for (const auto* limbs : {&handles.legs, &handles.arms}) {
    for (const LimbRig& limb : *limbs) {
      if (!posing.IsHeld(limb.pole)) continue;
      const LimbChords chords(limb, posing);
      Store(chords.start + chords.upper + chords.knee_direction * limb.pole_distance,
            reached[goals.target_of[limb.pole]].position, posing.first);
    }
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
