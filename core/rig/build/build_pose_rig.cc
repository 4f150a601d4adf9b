#include "core/rig/build/build_pose_rig.h"

#include <algorithm>
#include <span>

#include "core/math/easing.h"
#include "core/math/plain.h"
#include "core/rig/build/arm.h"
#include "core/rig/build/bones.h"
#include "core/rig/build/hand.h"
#include "core/rig/build/posture.h"
#include "core/rig/build/stretchy_leg.h"
#include "core/rig/build/uneven_scale.h"
#include "core/rig/build/wing.h"

namespace footfall {
namespace {

// The trunk's joints that may turn, which is less than the spec lists: a joint that carries a
// limb turns it too.
struct Trunk {
  std::vector<int> spine;
  std::vector<int> neck;
  int head = kNoJoint;
  std::vector<int> eyes;
  std::vector<std::vector<int>> ears;
  std::vector<std::vector<int>> tails;
};

Trunk ChooseTrunk(const Skeleton& skeleton, const Parts& parts, const BodyMetrics& body) {
  const auto carries_leg = [&](int joint, float from_frontness, float to_frontness) {
    for (size_t i = 0; i < parts.legs.size(); ++i) {
      const float frontness = body.legs[i].frontness;
      if (frontness >= from_frontness && frontness <= to_frontness &&
          IsUnder(skeleton, parts.legs[i].joints.front(), joint)) {
        return true;
      }
    }
    return false;
  };
  const auto is_free = [&](int joint) {
    return joint != parts.body && !carries_leg(joint, 0, 1) &&
           std::ranges::none_of(parts.arms, [&](const std::vector<int>& arm) {
             return IsUnder(skeleton, arm.front(), joint);
           });
  };

  Trunk trunk;
  for (const int joint : parts.spine) {
    const bool bends = body.wheelbase_m > 0
                           ? carries_leg(joint, 0.75f, 1) && !carries_leg(joint, 0, 0.25f)
                           : !carries_leg(joint, 0, 1);
    if (bends && joint != parts.body) trunk.spine.push_back(joint);
  }
  if (parts.head != kNoJoint && is_free(parts.head)) {
    trunk.head = parts.head;
    for (const int joint : parts.neck) {
      if (joint != parts.head && is_free(joint) && IsUnder(skeleton, parts.head, joint)) {
        trunk.neck.push_back(joint);
      }
    }
  }
  const auto only_free = [&](std::vector<int> joints) {
    std::erase_if(joints, [&](int joint) { return !is_free(joint) || joint == parts.head; });
    return joints;
  };
  trunk.eyes = only_free(parts.eyes);
  for (const std::vector<int>& ear : parts.ears) trunk.ears.push_back(only_free(ear));
  for (const std::vector<int>& tail : parts.tails) trunk.tails.push_back(only_free(tail));
  return trunk;
}

// A joint on the way from one of these to another, or to a leg, is part of the trunk too.
void AddTrunkBones(const Skeleton& skeleton, const Parts& parts, const Trunk& trunk, Bones& bones) {
  std::vector<std::vector<int>> chains = {trunk.spine, trunk.neck, {trunk.head}, trunk.eyes};
  for (const auto* more : {&trunk.ears, &trunk.tails, &parts.arms}) {
    chains.insert(chains.end(), more->begin(), more->end());
  }
  std::vector<bool> named(skeleton.joints.size());
  std::vector<bool> leads_on(skeleton.joints.size());
  const auto mark_above = [&](int joint) {
    while ((joint = skeleton.joints[joint].parent) != kNoJoint && !leads_on[joint]) {
      leads_on[joint] = true;
    }
  };
  for (const std::vector<int>& chain : chains) {
    for (const int joint : chain) {
      if (joint != kNoJoint) named[joint] = true, mark_above(joint);
    }
  }
  for (const LegParts& leg : parts.legs) mark_above(leg.joints.front());
  const auto in_leg = [&](int joint) {
    return std::ranges::any_of(
        parts.legs, [&](const LegParts& leg) { return IsUnder(skeleton, joint, leg.joints[0]); });
  };

  // An ear that the file hangs from the neck is on the head all the same, and so comes after it.
  const auto starts_neck_ear = [&](int joint) {
    return std::ranges::count(trunk.neck, skeleton.joints[joint].parent) > 0 &&
           !IsUnder(skeleton, trunk.head, joint) &&
           std::ranges::any_of(trunk.ears, [&](const std::vector<int>& ear) {
             return !ear.empty() && ear.front() == joint;
           });
  };
  std::vector<int> order = ParentsFirst(skeleton);
  std::vector<bool> in_neck_ear(skeleton.joints.size());
  for (const int joint : order) {
    const int parent = skeleton.joints[joint].parent;
    in_neck_ear[joint] = parent != kNoJoint && (in_neck_ear[parent] || starts_neck_ear(joint));
  }
  std::ranges::stable_partition(order, [&](int joint) { return !in_neck_ear[joint]; });

  bones.Add(parts.body, kNoBone);
  for (const int joint : order) {
    const int above = starts_neck_ear(joint) ? bones.Of(trunk.head) : bones.Above(joint);
    if (named[joint] || (leads_on[joint] && above != kNoBone && !in_leg(joint))) {
      bones.Add(joint, std::max(above, 0));
    }
  }
}

std::vector<int> BonesOf(std::vector<int> joints, const Bones& bones) {
  for (int& joint : joints) joint = bones.Of(joint);
  return joints;
}

void AddBendLinks(const std::vector<int>& chain, const Bones& bones, std::vector<BendLink>& links) {
  const auto count = static_cast<float>(chain.size());
  for (size_t i = 0; i < chain.size(); ++i) {
    links.push_back({.bone = bones.Of(chain[i]),
                     .share = 1 / count,
                     .along = (static_cast<float>(i) + 0.5f) / count});
  }
}

// A tail that hangs or stands up would only twist about the vertical.
void AddTail(const Rest& rest, const std::vector<int>& tail, const Bones& bones,
             PoseRig& pose_rig) {
  if (tail.empty()) return;
  AddBendLinks(tail, bones, pose_rig.tails);
  const Vec3 way = Across(rest.position(tail.back()) - rest.position(tail.front()), Vec3::UnitX());
  if (way.isZero()) return;
  for (BendLink& link : std::span(pose_rig.tails).last(tail.size())) {
    link.sideways = Plain(Vec3(Vec3::UnitX().cross(way).normalized()));
  }
}

// The head takes half of the turn, and the neck's joints share the rest.
void AddGaze(const Trunk& trunk, const Bones& bones, PoseRig& pose_rig) {
  if (trunk.head == kNoJoint) return;
  const auto add = [&](int joint, float share) {
    pose_rig.gaze.push_back({bones.Of(joint), pose_rig.carriers[bones.Of(joint)], share});
  };
  add(trunk.head, trunk.neck.empty() ? 1 : 0.5f);
  for (size_t left = trunk.neck.size(); left > 0; --left) {
    add(trunk.neck[left - 1], 1 / static_cast<float>(left));
  }
}

void AddTwists(const Rest& rest, const LegParts& parts, const MeasuredLeg& measured, Bones& bones,
               LegRig& leg) {
  for (const int joint : parts.twists) {
    int segment = leg.limb.segment_count - 1;
    while (segment > 0 && !IsUnder(*rest.skeleton, joint, measured.joints[segment])) --segment;
    const Vec3 bone = ToEigen(leg.limb.segments[segment].bone);
    const Vec3 offset = rest.position(joint) - rest.position(measured.joints[segment]);
    leg.twists.push_back({.bone = bones.Add(joint, leg.segments[segment]),
                          .segment = segment,
                          .share = Saturate(offset.dot(bone) / bone.squaredNorm())});
  }
}

LegRig AddLeg(const Rest& rest, const LegParts& parts, const MeasuredLeg& measured,
              const PoseRig& pose_rig, Bones& bones) {
  const int hip = measured.joints.front();
  LegRig leg = {.limb = measured.limb, .stretchy = measured.stretchy};
  if (leg.stretchy) leg.stretch = MeasureStretch(rest, parts);
  leg.kneeless = !leg.stretchy && leg.limb.segment_count == 1;
  if (measured.foot.kind == FootKind::kPoint) {
    leg.stump = {measured.foot.sole.half_width_m, 0, measured.foot.sole.front_m};
    if (leg.limb.segment_count > 1) leg.tip_corners = FindTipCorners(rest, parts, measured.end);
  }
  const int above = bones.Above(hip);
  if (above > 0 && above < pose_rig.trunk_end) leg.carrier = above;
  leg.hip = Plain(Vec3(rest.position(hip) - ToEigen(pose_rig.rest_positions[leg.carrier])));

  int carrier = leg.carrier;
  for (int i = 0; i < leg.limb.segment_count; ++i) {
    carrier = leg.segments[i] = bones.Add(measured.joints[i], carrier);
  }
  if (measured.foot.kind != FootKind::kPoint || leg.stretchy) {
    carrier = leg.foot = bones.Add(parts.joints.back(), carrier);
  }
  if (parts.detached_foot != kNoJoint) {
    const int detached = bones.Add(parts.detached_foot, carrier);
    if (leg.foot != kNoBone && detached != leg.foot) leg.detached = detached;
  }
  if (measured.foot.sole.toe_break_rad > 0) leg.toe = bones.Add(parts.toe, bones.Above(parts.toe));
  AddTwists(rest, parts, measured, bones, leg);
  return leg;
}

// A front leg's carrier is a shoulder blade if it has nothing else to carry. It turns about the
// axis that slides the leg forwards.
void FindBlade(size_t index, const BodyMetrics& body, PoseRig& pose_rig) {
  constexpr float kShortestBladeLegs = 0.08f;
  LegRig& leg = pose_rig.legs[index];
  const LegMetrics& metrics = body.legs[index];
  const Vec3 blade = Across(ToEigen(leg.hip), Vec3::UnitZ());
  leg.has_blade = body.ranks == 2 && metrics.frontness > 0.5f && leg.carrier > 0 &&
                  blade.norm() > kShortestBladeLegs * metrics.length_m &&
                  std::ranges::count(pose_rig.legs, leg.carrier, &LegRig::carrier) == 1 &&
                  std::ranges::count(pose_rig.carriers, leg.carrier) == 1;
  if (!leg.has_blade) return;
  const float slide = body.gaits->curves.blade_slide;
  leg.blade_turn = Plain(Vec3(blade.cross(Vec3::UnitZ()) * (slide / blade.squaredNorm())));
  leg.rest_ankle_z = metrics.standing_home_m.z() + metrics.sole.ankle_m.z();
}

int AddFloor(const Skeleton& skeleton, const Parts& parts, Bones& bones) {
  if (parts.legs.empty() || parts.legs[0].detached_foot == kNoJoint) return kNoBone;
  const int joint = skeleton.joints[parts.legs[0].detached_foot].parent;
  const bool above_body =
      joint != kNoJoint && joint != parts.body && IsUnder(skeleton, parts.body, joint);
  return above_body ? bones.Add(joint, kNoBone) : kNoBone;
}

}  // namespace

PoseRig BuildPoseRig(const Rest& rest, const Parts& parts, const std::vector<MeasuredLeg>& legs,
                     const BodyMetrics& body) {
  PoseRig pose_rig;
  Bones bones(rest, pose_rig);
  const Trunk trunk = ChooseTrunk(*rest.skeleton, parts, body);
  AddTrunkBones(*rest.skeleton, parts, trunk, bones);
  pose_rig.trunk_end = pose_rig.size();
  AddBendLinks(trunk.spine, bones, pose_rig.spine);
  AddBendLinks(trunk.neck, bones, pose_rig.neck);
  for (const std::vector<int>& tail : trunk.tails) AddTail(rest, tail, bones, pose_rig);
  AddGaze(trunk, bones, pose_rig);
  pose_rig.eyes = BonesOf(trunk.eyes, bones);
  for (const std::vector<int>& ear : trunk.ears) pose_rig.ears.push_back(BonesOf(ear, bones));
  for (size_t i = 0; i < legs.size(); ++i) {
    pose_rig.legs.push_back(AddLeg(rest, parts.legs[i], legs[i], pose_rig, bones));
    pose_rig.legs.back().widest = body.legs[i].widest_m;
  }
  for (size_t i = 0; i < legs.size(); ++i) FindBlade(i, body, pose_rig);
  pose_rig.floor = AddFloor(*rest.skeleton, parts, bones);
  pose_rig.legs_end = pose_rig.size();
  bones.MapToJoints(0);

  for (const int joint : ParentsFirst(*rest.skeleton)) bones.Add(joint, bones.Above(joint));
  bones.MapToJoints(pose_rig.legs_end);
  for (const int joint : parts.translating) pose_rig.outputs[bones.Of(joint)].translates = true;
  for (const LegRig& leg : pose_rig.legs) {
    if (leg.kneeless) pose_rig.outputs[leg.segments[0]].translates = true;
  }
  pose_rig.sheared = FindShearedBones(rest, bones, pose_rig, body);
  for (const ShearedBone& sheared : pose_rig.sheared)
    pose_rig.outputs[sheared.bone].translates = true;
  for (const std::vector<int>& arm : parts.arms) {
    if (bones.Of(arm[0]) == 0 || bones.Of(arm[1]) == 0) continue;  // The body is no arm.
    ArmRig& added = pose_rig.arms.emplace_back(MeasureArm(rest, parts, arm, body));
    added.shoulder = bones.Of(arm[0]);
    added.elbow = bones.Of(arm[1]);
    added.wrist = bones.Of(arm.back());
    if (body.upright) added.fingers = RelaxHand(rest, arm.back(), bones);
    if (added.folded) FoldFeatheredWing(rest, parts, arm, bones, body, pose_rig);
  }
  LiftFlyingNeck(body, pose_rig);
  return pose_rig;
}

std::vector<int> AssignScales(PoseRig& pose_rig) {
  std::vector<int> joints;
  for (LegRig& leg : pose_rig.legs) {
    if (!leg.stretchy) continue;
    leg.stretch.row = pose_rig.size() + static_cast<int>(joints.size());
    joints.push_back(pose_rig.outputs[leg.segments[0]].joint);
  }
  return joints;
}

std::vector<JointMotion> MotionOf(const PoseRig& pose_rig) {
  std::vector<JointMotion> motion(pose_rig.outputs.size());
  for (const BoneOutput& output : pose_rig.outputs) {
    motion[output.joint] = {.rotates = true, .translates = output.translates, .idles = true};
  }
  const auto moves = [&](int bone) { motion[pose_rig.outputs[bone].joint].idles = false; };
  for (int bone = 0; bone < pose_rig.legs_end; ++bone) {
    if (bone >= pose_rig.trunk_end || pose_rig.outputs[bone].translates) moves(bone);
  }
  for (const auto* chain : {&pose_rig.spine, &pose_rig.neck, &pose_rig.tails}) {
    for (const BendLink& link : *chain) moves(link.bone);
  }
  for (const AimLink& link : pose_rig.gaze) moves(link.joint);
  for (const EasyTurn& easy : pose_rig.easy_turns) moves(easy.bone);
  for (const LegRig& leg : pose_rig.legs) {
    if (leg.has_blade) moves(leg.carrier);
  }
  for (const int eye : pose_rig.eyes) moves(eye);
  for (const std::vector<int>& ear : pose_rig.ears) std::ranges::for_each(ear, moves);
  for (const ArmRig& arm : pose_rig.arms) {
    moves(arm.shoulder);
    moves(arm.elbow);
    for (const ArmRig::Finger& finger : arm.fingers) moves(finger.bone);
  }
  return motion;
}

// The slope of how far each hip moves against where it is along the body.
float SpineLever(const PoseRig& pose_rig, const BodyMetrics& body) {
  if (body.wheelbase_m == 0) return 0;
  float moments = 0;
  float spread = 0;
  for (size_t i = 0; i < pose_rig.legs.size(); ++i) {
    const float hip = body.legs[i].hip_m.z();
    float moved = 0;
    for (int bone = pose_rig.legs[i].carrier; bone != 0; bone = pose_rig.carriers[bone]) {
      const auto link = std::ranges::find(pose_rig.spine, bone, &BendLink::bone);
      if (link != pose_rig.spine.end())
        moved += link->share * (hip - pose_rig.rest_positions[bone].z);
    }
    moments += moved * (hip - body.hips_m.z());
    spread += Square(hip - body.hips_m.z());
  }
  return moments / spread;
}

}  // namespace footfall
