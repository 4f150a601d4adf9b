#include "core/simulation/goals/goals.h"

#include "core/controls/foot_controls.h"
#include "core/locomotion/queries.h"
#include "core/math/plain.h"
#include "core/rig/anatomy.h"

namespace footfall {
namespace {

FootPose UnderClip(const FootPose& gait, const GroundedLeg& clip) {
  if (clip.weight == 0) return gait;
  if (clip.weight == 1) return clip.pose;
  return {Mix(gait.ankle_m, clip.pose.ankle_m, clip.weight),
          Mix(gait.foot, clip.pose.foot, clip.weight), Mix(gait.toe, clip.pose.toe, clip.weight)};
}

void WriteFoot(const FootPose& pose, const Creature& creature, int lane, LegGoals& goals) {
  goals.ankle.Set(lane, creature.InSkeletonUnits(pose.ankle_m));
  goals.foot.Set(lane, Plain(pose.foot));
  goals.toe.Set(lane, Plain(pose.toe));
}

// A leg keeps the gait's plane, which its clip's pose then replaces.
void WriteClipFoot(const Creature& creature, const GroundedLeg& clip, int lane, LegGoals& goals) {
  const FootPose gait = {ToEigen(goals.ankle.Get(lane)) * creature.scale,
                         ToEigen(goals.foot.Get(lane)), ToEigen(goals.toe.Get(lane))};
  WriteFoot(UnderClip(gait, clip), creature, lane, goals);
  goals.taken[lane] = clip.weight;
}

// The gait's foot, under the clips', under the controls.
void WriteHeldFoot(const Creature& creature, int leg, const GroundedLeg& clip, int lane,
                   LegGoals& goals) {
  const ScaledBody& body = creature.body;
  const LegInHand& in_hand = creature.controller->legs[leg];
  const Placement placement = PlacementOf(creature.walker, body, leg);
  const FootControls controls(*creature.controller, *creature.rig, leg, body.sole(leg),
                              creature.Frame());
  const FootPose pose = controls.Pose(UnderClip(controls.Gait(placement), clip));
  const float pulls = Saturate(in_hand.pulls.value);
  const Vec3 reach_m = pose.ankle_m - ToEigen(goals.hip.Get(lane)) * creature.scale;
  WriteFoot(pose, creature, lane, goals);
  goals.facing.Set(
      lane, Plain(LegFacing(body, leg, WrapAngle(placement.yaw_rad) * (1 - pulls), reach_m)));
  goals.freedom[lane] *= 1 - pulls;
  goals.taken[lane] = 1 - (1 - Saturate(in_hand.taken.value)) * (1 - clip.weight);
  goals.pulls[lane] = pulls;
}

}  // namespace

Block RestingBlock(const Rig& rig) {
  Block block = {.pose_rig = &rig.anatomy->pose_rig};
  block.feedback.hip_shifts.resize(block.pose_rig->legs.size());
  block.goals.target_of.resize(rig.controls.size(), kNoTarget);
  block.goals.channels.resize(rig.spec.controls.channels.size());
  if (const FullBodyRig& body = block.pose_rig->handles.full_body; !body.passes.empty()) {
    block.feedback.effectors.resize(block.pose_rig->legs.size() + body.trunk.size());
  }
  block.springs.resize(block.pose_rig->springs.size());
  block.joints.resize(rig.rest_pose.size() + rig.scaled_joints.size());
  for (int lane = 0; lane < kRowWidth; ++lane) {
    for (size_t joint = 0; joint < rig.rest_pose.size(); ++joint) {
      block.joints[joint].rotation.Set(lane, Plain(rig.rest_pose[joint].rotation));
      block.joints[joint].position.Set(lane, Plain(rig.rest_pose[joint].translation));
    }
  }
  return block;
}

void OverrideLegGoals(const Creature& creature, int lane, Goals& goals) {
  if (!creature.grounding && !creature.controller) return;
  for (int leg = 0; leg < std::ssize(goals.legs); ++leg) {
    const std::vector<GroundedLeg>& clips = creature.grounding->legs;
    const GroundedLeg clip = clips.empty() ? GroundedLeg() : clips[leg];
    goals.legs[leg].anchored[lane] = clip.anchored;
    if (!creature.controller->legs.empty()) {
      WriteHeldFoot(creature, leg, clip, lane, goals.legs[leg]);
    } else if (clip.weight > 0) {
      WriteClipFoot(creature, clip, lane, goals.legs[leg]);
    }
  }
}

void ReadFeedback(const Feedback& feedback, int lane, Creature& creature) {
  for (size_t leg = 0; leg < feedback.hip_shifts.size(); ++leg) {
    creature.walker.feet[leg].hip_shift_m =
        ToEigen(feedback.hip_shifts[leg].Get(lane)) * creature.scale;
  }
  if (creature.rig->anatomy->pose_rig.gaze.empty()) return;
  creature.gaze.head_m = ToEigen(feedback.head.Get(lane)) * creature.scale;
}

}  // namespace footfall
