#include <algorithm>

#include "core/math/lane_angles.h"
#include "core/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

void Drive(const ConstraintFigure& rule, Float value, Posing& posing) {
  const Float angle = Clamp(value * rule.gain + rule.offset_rad, rule.min_rad, rule.max_rad);
  Quat& local = posing.local[rule.bone].rotation;
  local = local * About(Splat(rule.axis), angle * rule.weight);
}

void AimAtSource(const ConstraintFigure& rule, Posing& posing) {
  const Frame& bone = posing.model[rule.bone];
  const Vec3 towards = posing.model[rule.source].position - bone.position;
  const Quat turn = ShortestArc(bone.rotation * Splat(rule.axis), towards, Length(towards));
  posing.TurnBy(rule.bone, PartOf(turn, rule.weight));
}

// A joint that hangs from the source keeps its turn in the model.
void Overflow(const ConstraintFigure& rule, Posing& posing) {
  Quat& source = posing.local[rule.source].rotation;
  const Float angle = AngleAbout(Splat(rule.axis), source);
  const Quat excess =
      About(Splat(rule.axis), (angle - Clamp(angle, rule.min_rad, rule.max_rad)) * rule.weight);
  source = source * Inverse(excess);
  posing.local[rule.bone].rotation = excess * posing.local[rule.bone].rotation;
}

void RunConstraint(const ConstraintFigure& rule, Posing& posing) {
  switch (rule.kind) {
    case ConstraintFigure::Kind::kAim:
      return AimAtSource(rule, posing);
    case ConstraintFigure::Kind::kCopy:
      return posing.TurnTo(rule.bone, posing.model[rule.source].rotation, rule.weight);
    case ConstraintFigure::Kind::kDriveByJoint:
      return Drive(rule, AngleAbout(Splat(rule.source_axis), posing.local[rule.source].rotation),
                   posing);
    case ConstraintFigure::Kind::kDriveByChannel:
      return Drive(rule, posing.Read(posing.block->goals.channels[rule.source]), posing);
    case ConstraintFigure::Kind::kOverflow:
      return Overflow(rule, posing);
  }
}

}  // namespace

void RunConstraints(Posing& posing) {
  const Figure& figure = *posing.figure;
  if (figure.handles.constraints.empty()) return;
  posing.Place(0, figure.size());
  for (const ConstraintFigure& rule : figure.handles.constraints) {
    RunConstraint(rule, posing);
    const bool turns_source = rule.kind == ConstraintFigure::Kind::kOverflow;
    posing.Place(turns_source ? std::min(rule.bone, rule.source) : rule.bone, figure.size());
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
