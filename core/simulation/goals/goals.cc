#include "core/simulation/goals/goals.h"

#include <algorithm>
#include <optional>

#include "core/compiler.h"
#include "core/controls/foot_controls.h"
#include "core/gaze/lean.h"
#include "core/locomotion/feet/foot_roll.h"
#include "core/math/easing.h"
#include "core/math/plain.h"
#include "core/rig/anatomy.h"

namespace footfall {
namespace {

constexpr float kKneeFollowsFoot = 0.6f;  // The share of a foot's yaw that its leg takes.
constexpr float kGazeTargetLegs = 40;     // So far off that the head's own motion does not count.

// An upright leg turns with its foot. A sprawled one swings about its hip, knee up.
float LegYaw(const Creature& creature, const LegMetrics& leg, float foot_yaw_rad,
             const Vec3& ankle_m) {
  const BodyMetrics& body = creature.body;
  const float upright = kKneeFollowsFoot * foot_yaw_rad;
  if (body.extent == 0) return upright;
  const Vec3 reach_m = ankle_m - creature.trunk.HipOf(leg, body);
  const Vec3 rest = Horizontal(leg.standing_home_m + leg.sole.ankle_m - leg.hip_m);
  const float swung =
      Atan2(rest.cross(reach_m).y(), rest.dot(reach_m) + Square(0.1f * leg.length_m));
  return Mix(upright, swung, body.extent);
}

FOOTFALL_NOINLINE FootPose MixFeet(const FootPose& from, const FootPose& to, float share) {
  return {Mix(from.ankle_m, to.ankle_m, share), Mix(from.foot, to.foot, share),
          Mix(from.toe, to.toe, share)};
}

// The gait's foot, under the clips', under the controls.
FootPose FootOf(const Creature& creature, int leg, const GroundedLeg& clip) {
  const Sole& sole = creature.body.legs[leg].sole;
  const Placement& placement = creature.walker.feet[leg].placement;
  const auto under_clip = [&](const FootPose& gait) {
    return clip.weight > 0 ? MixFeet(gait, clip.pose, clip.weight) : gait;
  };
  if (creature.controller->legs.empty())
    return under_clip(PoseFoot(sole, placement, creature.walker.travel));
  const FootControls controls(*creature.controller, *creature.rig, leg, sole,
                              creature.walker.travel);
  return controls.Pose(under_clip(controls.Gait(placement)));
}

void WriteLegGoals(const Creature& creature, int leg, int lane, LegGoals& goals) {
  const LegMetrics& limb = creature.body.legs[leg];
  const Placement& placement = creature.walker.feet[leg].placement;
  const GroundedLeg clip =
      creature.grounding->legs.empty() ? GroundedLeg() : creature.grounding->legs[leg];
  const LegInHand in_hand =
      creature.controller->legs.empty() ? LegInHand() : creature.controller->legs[leg];
  const float pulls = Saturate(in_hand.pulls.value);
  const FootPose pose = FootOf(creature, leg, clip);
  const float foot_yaw_rad =
      WrapAngle(placement.yaw_rad - creature.walker.travel.place.yaw_rad) * (1 - pulls);

  goals.ankle.Set(lane, creature.InSkeletonUnits(pose.ankle_m));
  goals.foot.Set(lane, Plain(pose.foot));
  goals.toe.Set(lane, Plain(pose.toe));
  goals.facing.Set(lane, Plain(Yaw(LegYaw(creature, limb, foot_yaw_rad, pose.ankle_m))));
  goals.freedom[lane] = Saturate(placement.freedom) * (1 - pulls);
  goals.taken[lane] = 1 - (1 - Saturate(in_hand.taken.value)) * (1 - clip.weight);
  goals.pulls[lane] = pulls;
  goals.anchored[lane] = clip.anchored;
}

float HighestGround(const Walker& walker) {
  std::optional<float> highest;
  for (const Foot& foot : walker.feet) {
    const auto height = [&](const Foothold& hold) {
      return Offset(walker.travel.place.position_m, hold.point_m).y();
    };
    float ground = foot.loose() ? 0 : height(foot.hold);
    if (foot.swinging()) ground = Mix(ground, height(foot.next), SmoothStep(foot.swing.progress));
    highest = std::max(highest.value_or(ground), ground);
  }
  return highest.value_or(0);
}

Creature RestingCreature(const Rig& rig) {
  Creature resting(0, rig, 1);
  resting.Appear({}, Platforms());
  return resting;
}

}  // namespace

Block RestingBlock(const Rig& rig) {
  Block block = {.pose_rig = &rig.anatomy->pose_rig};
  block.feedback.hips.resize(block.pose_rig->legs.size());
  block.goals.target_of.resize(rig.controls.size(), kNoTarget);
  block.goals.channels.resize(rig.spec.controls.channels.size());
  if (const FullBodyRig& body = block.pose_rig->handles.full_body; !body.passes.empty()) {
    block.feedback.effectors.resize(block.pose_rig->legs.size() + body.trunk.size());
  }
  block.springs.resize(block.pose_rig->springs.size());
  block.joints.resize(rig.rest_pose.size() + rig.scaled_joints.size());
  const Creature resting = RestingCreature(rig);
  for (int lane = 0; lane < kRowWidth; ++lane) {
    WriteGoals(resting, lane, block.goals);
    for (size_t joint = 0; joint < rig.rest_pose.size(); ++joint) {
      block.joints[joint].rotation.Set(lane, Plain(rig.rest_pose[joint].rotation));
      block.joints[joint].position.Set(lane, Plain(rig.rest_pose[joint].translation));
    }
  }
  return block;
}

std::vector<LegGoals> RestingLegs(const Rig& rig) {
  const Creature resting = RestingCreature(rig);
  std::vector<LegGoals> legs(resting.body.legs.size());
  for (int leg = 0; leg < std::ssize(legs); ++leg) {
    for (int lane = 0; lane < kRowWidth; ++lane) WriteLegGoals(resting, leg, lane, legs[leg]);
  }
  return legs;
}

void WriteRestGoals(const Rig& rig, int lane, Goals& goals) {
  WriteGoals(RestingCreature(rig), lane, goals);
}

FOOTFALL_FLATTEN void WriteGoals(const Creature& creature, int lane, Goals& goals) {
  const TrunkMotion& trunk_motion = creature.walker.trunk_motion;
  const TrunkPose& trunk = creature.trunk;
  const float per_scale = 1 / creature.scale;
  const Vec3 gaze_target =
      creature.gaze.head_m + creature.gaze.Direction() * (kGazeTargetLegs * creature.body.leg_m);
  goals.hips.Set(lane, creature.InSkeletonUnits(trunk.hips_m));
  goals.body.Set(lane, Plain(trunk.rotation * SmallTurn(trunk_motion.pelvis_rad.value)));
  const float gaze_hold = Saturate(creature.animator->gaze_hold.value);
  const float clip_body =
      creature.animator->pose.empty() ? 0 : creature.animator->pose[0].shown.weight;
  goals.gaze_hold[lane] = gaze_hold;
  const TrunkLean lean = LeanTrunk(creature.gaze.Lean() * (1 - gaze_hold * clip_body),
                                   *creature.rig->spec.gaze.shoulder_share,
                                   creature.walker.posture.tilt.value.z(), creature.body);
  goals.spine_bend.Set(lane, Plain(Vec3(trunk_motion.spine_rad.value + lean.spine_rad)));
  goals.neck_bend.Set(lane, Plain(Vec3(trunk_motion.neck_rad.value + lean.neck_rad)));
  goals.shoulder_shift.Set(lane, Plain(Vec3(lean.shoulder_shift_m * per_scale)));
  goals.head_shift.Set(lane, Plain(Vec3(lean.head_shift_m * per_scale)));
  goals.tail_base_bend.Set(lane, Plain(trunk_motion.tail_base_rad.value));
  goals.tail_tip_bend.Set(lane, Plain(trunk_motion.tail_tip_rad.value));
  if (creature.rig->anatomy->pose_rig.floor != kNoBone) {
    goals.floor[lane] = HighestGround(creature.walker) / creature.scale;
  }
  goals.arm_swing_rad[lane] = trunk_motion.arm_swing_rad.value;
  goals.elbow_flex_rad[lane] = trunk_motion.elbow_flex_rad.value;
  goals.gaze_target.Set(lane, Plain(Vec3(gaze_target * per_scale)));
  goals.eye_target.Set(lane, creature.InSkeletonUnits(creature.gaze.Fixation(creature.body.leg_m)));
  creature.root_delta.Write(creature.scale, lane, goals.root_delta);
  for (int leg = 0; leg < std::ssize(goals.legs); ++leg) {
    WriteLegGoals(creature, leg, lane, goals.legs[leg]);
  }
}

void ReadFeedback(const Feedback& feedback, int lane, Creature& creature) {
  for (size_t leg = 0; leg < feedback.hips.size(); ++leg) {
    creature.walker.feet[leg].hip_shift_m =
        ToEigen(feedback.hips[leg].Get(lane)) * creature.scale -
        creature.trunk.HipOf(creature.body.legs[leg], creature.body);
  }
  if (creature.rig->anatomy->pose_rig.gaze.empty()) return;
  creature.gaze.head_m = ToEigen(feedback.head.Get(lane)) * creature.scale;
}

}  // namespace footfall
