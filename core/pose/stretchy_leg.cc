#include "core/pose/stretchy_leg.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

Spanned SpanTo(const LegRig& leg, const Vec3& target, const Quat& facing, Posing& posing) {
  const Vec3 along = Splat(leg.stretch.along);
  const Vec3 across = Splat(leg.stretch.across);
  const Float span = Max(Length(target), kLeastStretch * leg.limb.length);
  const Float wanted = Sqrt(Max(span * span - Dot(across, across), 0)) / Length(along);
  // One axis cannot make a bone that lies askew to it very short, so such a bone shrinks as well.
  const Float stretch = Min(Max(wanted, span * (0.5f / leg.limb.length)), kMostStretch);
  const Float shrink = Select(wanted < stretch, span / Length(across + along * stretch), Float(1));
  const Vec3 bone = (across + along * stretch) * shrink;
  const Quat turn = ShortestArc(Normalized(facing * bone), Normalized(target)) * facing;
  posing.local[leg.segments[0]].rotation = Inverse(posing.model[leg.carrier].rotation) * turn;
  posing.local[leg.foot].position = bone;
  return {turn,
          (Splat(leg.stretch.scale_across) + Splat(leg.stretch.scale_along) * stretch) * shrink};
}

void FinishStretchyLeg(const LegRig& leg, Posing& posing) {
  const Frame bone = posing.model[leg.segments[0]];
  const Frame foot = posing.model[leg.foot];
  const auto [turn, scale] = SpanTo(leg, foot.position - bone.position, bone.rotation, posing);
  posing.local[leg.foot].rotation = Inverse(turn) * foot.rotation;
  posing.Place(leg.segments[0], (leg.toe == kNoBone ? leg.foot : leg.toe) + 1);
  Store(scale, posing.block->joints[leg.stretch.row].position, posing.first);
}

void RefitStretchyLeg(const LegRig& leg, Mask lanes, Posing& posing) {
  Row3& scale = posing.block->joints[leg.stretch.row].position;
  Frame& bone = posing.local[leg.segments[0]];
  Frame& foot = posing.local[leg.foot];
  const Vec3 scale_before = posing.Read(scale);
  const Frame bone_before = bone;
  const Frame foot_before = foot;
  FinishStretchyLeg(leg, posing);
  Store(Select(lanes, posing.Read(scale), scale_before), scale, posing.first);
  bone.rotation = Select(lanes, bone.rotation, bone_before.rotation);
  foot = {Select(lanes, foot.rotation, foot_before.rotation),
          Select(lanes, foot.position, foot_before.position)};
  posing.Place(leg.segments[0], posing.pose_rig->legs_end);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
