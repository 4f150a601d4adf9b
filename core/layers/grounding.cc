#include "core/layers/grounding.h"

#include <algorithm>
#include <cmath>

#include "core/compiler.h"

namespace footfall {
namespace {

// Unless the clip itself is straighter, the body starts to sink at one, and has sunk by the other.
constexpr float kEasyReach = 0.98f;
constexpr float kFullReach = 0.998f;
constexpr float kMaxPelvisDropLegs = 0.45f;
constexpr float kSinkingBeats = 0.12f;
constexpr float kRisingBeats = 0.5f;

// From the clip's floor to the plane under the body, in metres.
BoneFrame OntoGround(const Walker& walker, const ScaledBody& body) {
  const Vec3& tilt = walker.posture.tilt.value;
  const Quat turn = Pitch(-Atan2(tilt.z(), 1)) * Bank(Atan2(tilt.x(), 1));
  return {turn, body.hips_m - turn * body.hips_m + Vec3(0, walker.posture.level_m.value, 0)};
}

float PelvisDropFor(const ClipLeg& clip, const Vec3& hip_m, const Vec3& ankle_m, float reach) {
  const float reach_m = std::max((clip.foot.offset - clip.hip_m).norm(), reach * clip.reach_m);
  const Vec3 span = hip_m - ankle_m;
  if (span.norm() <= reach_m || span.y() <= 0) return 0;
  const float out = std::min(Horizontal(span).squaredNorm(), Square(0.85f * reach_m));
  return std::clamp(span.y() - std::sqrt(Square(reach_m) - out), 0.0f, span.y());
}

// An action that has a leg knows nothing of the base's steps.
StepStage StageOf(int leg, const std::optional<ClipContacts>& contacts, const Animator& animator,
                  const Rig& rig) {
  const int hip = rig.anatomy->pose_rig.legs[leg].segments[0];
  if (!contacts || std::ranges::any_of(animator.actions, [&](const ActionPlayer& action) {
        return !action.additive && action.mask.Has(hip, rig);
      })) {
    return StepStage::kUnknown;
  }
  if ((contacts->stands >> leg & 1) != 0) return StepStage::kMidStance;
  return (contacts->may_stand >> leg & 1) != 0 ? StepStage::kEdgeOfStance : StepStage::kSwing;
}

}  // namespace

void Grounding::Follow(const Animator& animator, const Rig& rig, float scale, const Walker& walker,
                       const Place& root_before, const Substep& substep) {
  legs.clear();
  if (animator.pose.empty()) {
    for (ClipFoot& foot : feet) foot.started = false;
    pelvis_drop_m = {};
    return;
  }
  const PoseRig& pose_rig = rig.anatomy->pose_rig;
  const ScaledBody& metrics = substep.body;
  const auto local_of = [&](int bone) {
    const LayerBone& shown = animator.pose[bone].shown;
    return shown.weight > 0 ? shown.frame : BoneFrame{.offset = ToEigen(pose_rig.offsets[bone])};
  };
  const std::span<BoneFrame> model(FOOTFALL_ON_STACK(BoneFrame, pose_rig.legs_end),
                                   pose_rig.legs_end);
  LocalToModel(pose_rig, local_of, model);
  const BoneFrame onto_ground = OntoGround(walker, metrics);
  feet.resize(pose_rig.legs.size());
  legs.resize(pose_rig.legs.size());
  const std::optional<ClipContacts> contacts =
      animator.base.Contacts(walker.travel.velocity_mps.value.dot(animator.base.way));
  float needed_m = 0;
  float needed_now_m = 0;
  for (int i = 0; i < std::ssize(legs); ++i) {
    GroundedLeg& leg = legs[i];
    leg.weight = animator.pose[pose_rig.legs[i].segments[0]].shown.weight;
    leg.anchored = leg.weight * (1 - Saturate(animator.let_go.value));
    if (leg.weight == 0) {
      feet[i].started = false;
      continue;
    }
    const ClipLeg clip(*rig.anatomy, i, scale, model);
    leg.pose = feet[i].Follow({i, clip, walker.travel, root_before, GroundUnderBody(walker),
                               animator.base.locks_feet && leg.weight > 0.99f, walker.airborne,
                               StageOf(i, contacts, animator, rig),
                               i < std::ssize(plans) && plans[i] ? &*plans[i] : nullptr},
                              substep);
    if (metrics.leg(i).stretchy) continue;
    const Vec3 hip_m = onto_ground.offset + onto_ground.turn * clip.hip_m;
    const auto pelvis_drop_for = [&](float reach) {
      return std::min(PelvisDropFor(clip, hip_m, leg.pose.ankle_m, reach),
                      kMaxPelvisDropLegs * metrics.leg_m) *
             leg.anchored;
    };
    needed_m = std::max(needed_m, pelvis_drop_for(kEasyReach));
    feet[i].stretched = pelvis_drop_for(kFullReach) > pelvis_drop_m.value + 1e-4f * metrics.leg_m;
    if (feet[i].down) needed_now_m = std::max(needed_now_m, pelvis_drop_for(kFullReach));
  }
  if (substep.cut) pelvis_drop_m = {needed_m};
  pelvis_drop_m.Follow(needed_m,
                       substep.Ease(needed_m > pelvis_drop_m.value ? kSinkingBeats : kRisingBeats));
  pelvis_drop_m.value = std::max(pelvis_drop_m.value, needed_now_m);
  body =
      BoneFrame{onto_ground.turn, (onto_ground.offset - Vec3(0, pelvis_drop_m.value, 0)) / scale} *
      local_of(0);
}

void Grounding::ApplySample(int leg, const Sample& sample, const ScaledBody& metrics,
                            Prober& prober) {
  if (leg >= std::ssize(feet)) return;
  if (feet[leg].ground_cache.ApplySample(sample, metrics.leg_m, prober))
    feet[leg].ground_cache.Clear();
}

}  // namespace footfall
