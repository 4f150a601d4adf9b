#include <algorithm>
#include <vector>

#include "core/math/plain.h"
#include "core/math/rotation.h"
#include "core/rig/build/controls/build_handles.h"

namespace footfall {
namespace {

constexpr float kBentElbowRad = Radians(12);

// Bones that other bones set: twists, the floor, and extras that the file puts between two others.
std::vector<bool> FindFollowers(const Catalogue& catalogue) {
  const PoseRig& pose_rig = catalogue.pose_rig;
  std::vector<bool> follows = catalogue.joint_map.between;
  for (const LegRig& leg : pose_rig.legs) {
    for (const LegRig::Twist& twist : leg.twists) follows[twist.bone] = true;
  }
  if (pose_rig.floor != kNoBone) follows[pose_rig.floor] = true;
  return follows;
}

void GenerateFk(Catalogue& catalogue) {
  PoseRig& pose_rig = catalogue.pose_rig;
  const std::vector<bool> follows = FindFollowers(catalogue);
  std::vector<bool> starts_limb(pose_rig.size());
  for (const LegRig& leg : pose_rig.legs) starts_limb[leg.segments[0]] = true;
  for (const ArmRig& arm : pose_rig.arms) starts_limb[arm.shoulder] = true;

  std::vector<int> nearest;  // For each bone, its own control or the one above.
  for (int bone = 0; bone < pose_rig.size(); ++bone) {
    const int carrier = pose_rig.carriers[bone];
    int control = carrier == kNoBone ? kNoControl : nearest[carrier];
    if (starts_limb[bone]) {
      control = catalogue.Generate(bone, "_null", ControlKind::kNull, {carrier}, control);
    }
    if (!follows[bone]) {
      control = pose_rig.handles.fk[bone] =
          catalogue.Generate(bone, "_fk", ControlKind::kFk, {bone}, control);
      pose_rig.handles.holders[bone].push_back(control);
    }
    nearest.push_back(control);
  }
}

// Gives a limb its IK control, its pole and its switch. `end` is the bone that they are named for.
void GenerateIk(int end, const std::vector<int>& bones, LimbRig& limb, Catalogue& catalogue) {
  limb.pole_distance = *catalogue.rig.spec.controls.pole_distance_legs * catalogue.body.leg_m;
  const BonePoint anchor = limb.hand == kNoBone ? limb.end : BonePoint{limb.hand};
  const Vec3 pole = catalogue.PlaceOf(limb.knee) - catalogue.PlaceOf(limb.upper) +
                    ToEigen(limb.knee_direction) * limb.pole_distance;
  limb.ik = catalogue.Generate(end, "_ik", ControlKind::kIk, anchor, kNoControl);
  limb.pole = limb.stretchy || limb.kneeless
                  ? kNoControl
                  : catalogue.Generate(limb.knee, "_pole", ControlKind::kPole,
                                       {limb.upper, Plain(pole)}, kNoControl);
  Switchable part = {.channel = catalogue.Generate(
                         end, "_use_ik", {.type = ChannelType::kSwitch, .control = limb.ik}),
                     .ik = limb.ik,
                     .pole = limb.pole};
  for (const int bone : bones) {
    const int fk = bone == kNoBone ? kNoControl : catalogue.pose_rig.handles.fk[bone];
    if (fk != kNoControl) part.fk.push_back(fk);
  }
  catalogue.handles.parts.push_back(part);
}

LegHandles GeneratePivots(const LegRig& leg, const Sole& sole, int ik, Catalogue& catalogue) {
  const auto pivot = [&](const char* suffix, ControlKind kind, int bone, const Vec3& at,
                         int parent) {
    const Vec3 point = catalogue.PlaceOf(leg.foot) + at - sole.ankle_m - catalogue.PlaceOf(bone);
    return catalogue.Generate(leg.foot, suffix, kind, {bone, Plain(point)}, parent);
  };
  LegHandles handles;
  handles.heel = pivot("_heel", ControlKind::kHeel, leg.foot, sole.heel_m, ik);
  handles.toe = pivot("_toe", ControlKind::kToe, leg.toe == kNoBone ? leg.foot : leg.toe,
                      sole.toe_m, handles.heel);
  handles.ball = pivot("_ball", ControlKind::kBall, leg.foot, sole.ball_m, handles.toe);
  handles.roll = catalogue.Generate(leg.foot, "_roll_deg", {.min = -90, .max = 90, .control = ik});
  handles.toe_break = catalogue.Generate(
      leg.foot, "_toe_break_deg",
      {.max = 90, .default_value = catalogue.rig.spec.gait.toe_break_deg, .control = ik});
  return handles;
}

void GenerateLeg(int index, int foot_joint, Catalogue& catalogue) {
  const LegRig& leg = catalogue.pose_rig.legs[index];
  const int last = leg.limb.segment_count - 1;
  LimbRig limb = {.upper = leg.segments[0],
                  .knee = leg.segments[leg.limb.knee],
                  .end = {leg.segments[last], leg.limb.segments[last].bone},
                  .hand = leg.foot,
                  .knee_direction = leg.limb.pole,
                  .stretchy = leg.stretchy,
                  .kneeless = leg.kneeless};
  if (leg.stretchy) limb.end = {leg.foot};
  std::vector<int> bones(leg.segments.begin(), leg.segments.begin() + last + 1);
  bones.insert(bones.end(), {leg.foot, leg.toe});
  GenerateIk(catalogue.BoneOf(foot_joint), bones, limb, catalogue);
  catalogue.pose_rig.handles.legs.push_back(limb);
  catalogue.handles.legs.push_back(
      catalogue.body.legs[index].kind == FootKind::kPoint
          ? LegHandles()
          : GeneratePivots(leg, catalogue.body.legs[index].sole, limb.ik, catalogue));
}

// An elbow points away from the side to which it closes.
Vec3 ElbowDirection(const ArmRig& arm, const Catalogue& catalogue) {
  const Vec3 upper = catalogue.PlaceOf(arm.elbow) - catalogue.PlaceOf(arm.shoulder);
  const Vec3 lower = catalogue.PlaceOf(arm.wrist) - catalogue.PlaceOf(arm.elbow);
  const Vec3 line = (upper + lower).normalized();
  if (AngleBetween(upper, lower) > kBentElbowRad) return Across(upper, line).normalized();
  const Vec3 out = line.cross(ToEigen(arm.elbow_axis));
  return out.norm() > 0.1f ? out.normalized() : Across(-Vec3::UnitZ(), line).normalized();
}

// An arm with a bone of no length has no elbow to bend, and gets only FK.
void GenerateArm(const ArmRig& arm, const Parts& parts, Catalogue& catalogue) {
  if (catalogue.Coincide(arm.shoulder, arm.elbow) || catalogue.Coincide(arm.elbow, arm.wrist)) {
    catalogue.pose_rig.handles.arms.push_back({.ik = kNoControl, .pole = kNoControl});
    return;
  }
  LimbRig limb = {.upper = arm.shoulder,
                  .knee = arm.elbow,
                  .end = {arm.wrist},
                  .hand = arm.wrist,
                  .knee_direction = Plain(ElbowDirection(arm, catalogue))};
  GenerateIk(arm.wrist, {arm.shoulder, arm.elbow, arm.wrist}, limb, catalogue);
  catalogue.pose_rig.handles.arms.push_back(limb);
  if (!catalogue.body.upright) return;
  const auto listed =
      std::ranges::find(parts.arms, catalogue.JointOf(arm.wrist),
                        [](const std::vector<int>& joints) { return joints.back(); });
  catalogue.handles.arms.push_back(
      {.arm = static_cast<int>(listed - parts.arms.begin()),
       .part = static_cast<int>(catalogue.handles.parts.size()) - 1,
       .touch = catalogue.Generate(arm.wrist, "_touches_walls",
                                   {.type = ChannelType::kSwitch,
                                    .default_value = *catalogue.rig.spec.touch.enabled,
                                    .control = limb.ik})});
}

}  // namespace

void GenerateControls(const Parts& parts, Catalogue& catalogue) {
  const PoseRig& pose_rig = catalogue.pose_rig;
  GenerateFk(catalogue);
  for (int leg = 0; leg < std::ssize(pose_rig.legs); ++leg) {
    GenerateLeg(leg, parts.legs[leg].joints.back(), catalogue);
  }
  for (const ArmRig& arm : pose_rig.arms) GenerateArm(arm, parts, catalogue);
  if (pose_rig.gaze.empty()) return;
  const int head = pose_rig.gaze.front().joint;
  const int fk = pose_rig.handles.fk[head];
  catalogue.handles.parts.push_back(
      {catalogue.Generate(head, "_in_world", {.type = ChannelType::kSwitch, .control = fk}), {fk}});
}

}  // namespace footfall
