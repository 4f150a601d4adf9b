#include <array>
#include <cstddef>

#include "core/pose/ik/body.h"
#include "core/pose/legs.h"
#include "core/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// Weights are against the trunk's effectors, which sum to about two. Forces are in weighted legs.
constexpr float kPlantedWeight = 10;
constexpr float kPlantedForce = 10;
constexpr float kHeldWeight = 40;
constexpr float kHeldForce = 0.35f;  // Of a foot.
constexpr float kCallersForce = 0.6f;
constexpr float kSurpriseLegs = 0.04f;  // The gait lifts a foot before the body would lunge for it.
constexpr float kKneeSlack = 0.004f;    // Of a leg's length.
constexpr int kHeldIterations = 14;
constexpr float kPullGain = 8;  // A pull counts in full by the time that it has this small a share.
// Past either of these, one iteration is not enough.
constexpr float kStrainedLegs = 0.01f;  // That a planted foot falls short by.
constexpr float kDeepLeanLegs = 0.03f;  // That the shoulders shift by.

// The leg starts out solved, so the passes have only to do what it cannot.
Effector FootEffector(size_t index, Posing& posing, Float& strain) {
  const LegRig& leg = posing.pose_rig->legs[index];
  const LegGoals& goals = posing.block->goals.legs[index];
  LegAim& aim = posing.aims[index];
  aim.facing = PoseLeg(leg, aim, kKneeSlack, posing);
  posing.Place(leg.segments[0], leg.segments[leg.limb.segment_count - 1] + 1);

  const Vec3 end = EndOf(leg, posing);
  const Vec3 miss = aim.ankle - end;
  const Float pulls = posing.Read(goals.pulls);
  const Float surprise = Length(miss) * (1 / (kSurpriseLegs * leg.limb.length));
  strain = Max(strain, aim.bears * surprise * (kSurpriseLegs / kStrainedLegs) - 1);
  const Float heeded = 1 / Sqrt(1 + surprise * surprise);
  return {
      .point_local = LastBoneOf(leg, posing),
      .target_model = {NoTurn(), end + miss * (heeded + (1 - heeded) * pulls)},
      .position_weight = (leg.limb.segment_count == 1 ? 0 : kPlantedWeight) * (aim.bears + pulls),
      .max_force = kHeldForce + kPlantedForce * aim.bears * heeded * heeded};
}

Effector ShiftedEffector(const TrunkEffector& own, const Posing& posing) {
  const Goals& goals = posing.block->goals;
  const Frame& bone = posing.model[own.at.bone];
  const Vec3 shift = posing.Read(goals.shoulder_shift) * own.shoulder_share +
                     posing.Read(goals.head_shift) * own.head_share;
  Float kept = 1;  // A caller's effector on the same bone takes its place.
  for (const DeclaredEffector& declared : posing.pose_rig->handles.full_body.declared) {
    if (declared.bone != own.at.bone) continue;
    kept = kept * (1 - 0.98f * posing.TargetOf(declared.control).position_weight);
  }
  return {.point_local = Splat(own.at.point),
          .target_model = {bone.rotation, bone * Splat(own.at.point) + shift},
          .position_weight = kept * own.position_weight,
          .rotation_weight = kept * own.rotation_weight};
}

// A part weight goes part of the way, and its pull tightens before the target has moved far.
Effector CallersEffector(const DeclaredEffector& declared, const Posing& posing) {
  const LaneControlTarget control_target = posing.TargetOf(declared.control);
  const Frame& bone = posing.model[declared.bone];
  return {.target_model = {Mix(bone.rotation, control_target.target.rotation,
                               control_target.rotation_weight),
                           Mix(bone.position, control_target.target.position,
                               control_target.position_weight)},
          .position_weight =
              kHeldWeight * control_target.position_weight * control_target.position_weight,
          .rotation_weight =
              kHeldWeight / 8 * control_target.rotation_weight * control_target.rotation_weight,
          .max_force = kCallersForce,
          .callers = true};
}

// The analytic solve goes on from the plane, and the foot, in which the passes left each leg.
void HandOverLegs(const Quat* thighs_before, Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  for (size_t i = 0; i < pose_rig.legs.size(); ++i) {
    const Quat turn =
        posing.model[pose_rig.legs[i].segments[0]].rotation * Inverse(thighs_before[i]);
    posing.aims[i].facing = turn * posing.aims[i].facing;
  }
  for (const DeclaredEffector& declared : pose_rig.handles.full_body.declared) {
    if (declared.foot_of < 0) continue;
    const LegRig& leg = pose_rig.legs[declared.foot_of];
    const LaneControlTarget control_target = posing.TargetOf(declared.control);
    const Float taken =
        Min(4 * Max(control_target.position_weight, control_target.rotation_weight), 1);
    LegAim& aim = posing.aims[declared.foot_of];
    aim.ankle = Mix(aim.ankle, EndOf(leg, posing), taken);
    if (leg.foot != kNoBone) aim.foot = Mix(aim.foot, posing.model[leg.foot].rotation, taken);
    if (leg.toe != kNoBone) aim.toe = Mix(aim.toe, posing.model[leg.toe].rotation, taken);
  }
}

}  // namespace

void SolveFullBody(Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  const FullBodyRig& body = pose_rig.handles.full_body;
  if (body.passes.empty()) return;
  Effector* const effectors =
      FOOTFALL_ON_STACK(Effector, pose_rig.legs.size() + body.trunk.size() + body.declared.size());
  Quat* const thighs = FOOTFALL_ON_STACK(Quat, pose_rig.legs.size());
  Float held = 0;
  Float strain = Length(posing.Read(posing.block->goals.shoulder_shift)) *
                     (1 / (kDeepLeanLegs * body.passes.front().unit)) -
                 1;

  size_t count = 0;
  for (; count < pose_rig.legs.size(); ++count) {
    effectors[count] = FootEffector(count, posing, strain);
    thighs[count] = posing.model[pose_rig.legs[count].segments[0]].rotation;
    held = Max(held, posing.Read(posing.block->goals.legs[count].pulls));
  }
  for (const TrunkEffector& own : body.trunk) effectors[count++] = ShiftedEffector(own, posing);
  for (size_t i = 0; i < count; ++i) {
    Store(effectors[i].target_model.position, posing.block->feedback.effectors[i], posing.first);
  }
  const int in_play = body.declared.empty() ? pose_rig.trunk_end : pose_rig.size();
  posing.Place(pose_rig.trunk_end, in_play);
  for (const DeclaredEffector& declared : body.declared) {
    const Effector& effector = effectors[count++] = CallersEffector(declared, posing);
    held = Max(held, Min(effector.position_weight + effector.rotation_weight, 1));
  }

  // One iteration does a small lean, and the analytic solve finishes the legs. The rest is for
  // pulls.
  const Float pulled = Min(kPullGain * held, 1);
  for (const BodyTree& pass : body.passes) {
    const Float first = pass.floats ? 1 : pulled;
    if (!Any(0 < first)) continue;
    const std::array<BodyEffort, 3> efforts = {
        {{1, first}, {body.iterations - 1, Clamp(strain, pulled, first)}, {kHeldIterations, held}}};
    SolveBody(pass, effectors, efforts, posing.local, posing.model);
    if (pass.floats || !body.declared.empty()) posing.Place(0, in_play);
  }
  HandOverLegs(thighs, posing);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
