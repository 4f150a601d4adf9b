#include "core/rig/build/posture.h"

#include <algorithm>

#include "core/check_numbers.h"
#include "core/field_errors.h"
#include "core/math/plain.h"
#include "core/math/rotation.h"
#include "core/rig/build/controls/catalogue.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr float kFlyingNeckRad = Radians(25);  // Above the level.
constexpr float kBirdsNeckRad = Radians(58);
constexpr float kDragonsNeckRad = Radians(32);

absl::Status ApplyTurn(const JointTurn& given, Catalogue& catalogue, BodyMetrics& body) {
  FOOTFALL_ASSIGN_OR_RETURN(const int bone, catalogue.FindFreeBone("joint", given.joint));
  PoseRig& pose_rig = catalogue.pose_rig;
  if (bone == 0 || (bone >= pose_rig.trunk_end && bone < pose_rig.legs_end)) {
    return FieldError("joint", "\"", given.joint,
                      "\" is the body or in a leg, which the gait places");
  }
  FOOTFALL_RETURN_IF_ERROR(AllWithin("turn_deg", given.turn_deg, 180));
  const Vec3 turn_rad = given.turn_deg * Radians(1);
  SetEasyTurn(bone, Bank(turn_rad.z()) * Yaw(turn_rad.y()) * Pitch(turn_rad.x()), pose_rig);
  catalogue.rig.motion[catalogue.JointOf(bone)].idles = false;
  if (std::ranges::count(pose_rig.tails, bone, &BendLink::bone) > 0) body.tail_droop_rad = 0;
  return absl::OkStatus();
}

}  // namespace

std::vector<Quat> EasyTurns(const PoseRig& pose_rig) {
  std::vector<Quat> turns(pose_rig.size(), Quat::Identity());
  for (const EasyTurn& easy : pose_rig.easy_turns) turns[easy.bone] = ToEigen(easy.turn);
  for (const ArmRig& arm : pose_rig.arms) {
    turns[arm.shoulder] = ToEigen(arm.shoulder_hang);
    turns[arm.elbow] = ToEigen(arm.elbow_hang);
    for (const ArmRig::Finger& finger : arm.fingers) turns[finger.bone] = ToEigen(finger.curl);
  }
  return turns;
}

void SetEasyTurn(int bone, const Quat& turn, PoseRig& pose_rig) {
  std::erase_if(pose_rig.easy_turns, [&](const EasyTurn& easy) { return easy.bone == bone; });
  for (ArmRig& arm : pose_rig.arms) {
    if (arm.shoulder == bone) {
      arm.shoulder_hang = Plain(turn);
      arm.elbow_axis = Plain(Vec3(turn.conjugate() * -Vec3::UnitX()));
      return;
    }
    if (arm.elbow == bone) {
      arm.elbow_hang = Plain(turn);
      return;
    }
    for (ArmRig::Finger& finger : arm.fingers) {
      if (finger.bone != bone) continue;
      finger.curl = finger.fist = Plain(turn);
      return;
    }
  }
  pose_rig.easy_turns.push_back({bone, Plain(turn)});
}

void LiftFlyingNeck(const BodyMetrics& body, PoseRig& pose_rig) {
  if (body.ranks > 2 || pose_rig.neck.empty() ||
      std::ranges::none_of(pose_rig.arms, &ArmRig::folded)) {
    return;
  }
  const int base = pose_rig.neck.front().bone;
  const int head = pose_rig.gaze.front().joint;
  const Vec3 neck = ToEigen(pose_rig.rest_positions[head]) - ToEigen(pose_rig.rest_positions[base]);
  const float raised_rad = Atan2(neck.y(), neck.z());
  if (raised_rad > kFlyingNeckRad) return;
  const float walking_rad = body.ranks == 1 ? kBirdsNeckRad : kDragonsNeckRad;
  SetEasyTurn(base, Pitch(raised_rad - walking_rad), pose_rig);
  SetEasyTurn(head, Pitch(walking_rad - raised_rad), pose_rig);
}

absl::Status ApplyPosture(Catalogue& catalogue, BodyMetrics& body) {
  const std::vector<JointTurn>& turns = catalogue.rig.spec.gait.posture.turns;
  if (turns.size() > kMaxJoints) return FieldError("gait.posture.turns", "more than ", kMaxJoints);
  for (size_t i = 0; i < turns.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(InItem("gait.posture.turns", i, ApplyTurn(turns[i], catalogue, body)));
  }
  return absl::OkStatus();
}

}  // namespace footfall
