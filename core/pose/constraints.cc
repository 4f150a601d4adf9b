#include <algorithm>

#include "core/math/lane_angles.h"
#include "core/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

void Drive(const ConstraintRig& rule, Float value, Posing& posing) {
  const Float angle = Clamp(value * rule.gain + rule.offset_rad, rule.min_rad, rule.max_rad);
  Quat& local = posing.local[rule.bone].rotation;
  local = local * About(Splat(rule.axis), angle * rule.weight);
}

void AimAtSource(const ConstraintRig& rule, Posing& posing) {
  const Frame& bone = posing.model[rule.bone];
  const Vec3 towards = posing.model[rule.source].position - bone.position;
  const Quat turn = ShortestArc(bone.rotation * Splat(rule.axis), towards, Length(towards));
  posing.TurnBy(rule.bone, PartOf(turn, rule.weight));
}

// A joint that hangs from the source keeps its turn in the model.
void Overflow(const ConstraintRig& rule, Posing& posing) {
  Quat& source = posing.local[rule.source].rotation;
  const Float angle = AngleAbout(Splat(rule.axis), source);
  const Quat excess =
      About(Splat(rule.axis), (angle - Clamp(angle, rule.min_rad, rule.max_rad)) * rule.weight);
  source = source * Inverse(excess);
  posing.local[rule.bone].rotation = excess * posing.local[rule.bone].rotation;
}

void RunConstraint(const ConstraintRig& rule, Posing& posing) {
  switch (rule.kind) {
    case ConstraintRig::Kind::kAim:
      return AimAtSource(rule, posing);
    case ConstraintRig::Kind::kCopy:
      return posing.TurnTo(rule.bone, posing.model[rule.source].rotation, rule.weight);
    case ConstraintRig::Kind::kDriveByJoint:
      return Drive(rule, AngleAbout(Splat(rule.source_axis), posing.local[rule.source].rotation),
                   posing);
    case ConstraintRig::Kind::kDriveByChannel:
      return Drive(rule, posing.Read(posing.block->goals.channels[rule.source]), posing);
    case ConstraintRig::Kind::kOverflow:
      return Overflow(rule, posing);
  }
}

}  // namespace

void RunConstraints(Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  if (pose_rig.handles.constraints.empty()) return;
  posing.Place(0, pose_rig.size());
  for (const ConstraintRig& rule : pose_rig.handles.constraints) {
    RunConstraint(rule, posing);
    const bool turns_source = rule.kind == ConstraintRig::Kind::kOverflow;
    posing.Place(turns_source ? std::min(rule.bone, rule.source) : rule.bone, pose_rig.size());
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
