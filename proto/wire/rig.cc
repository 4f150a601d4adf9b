#include "proto/wire/rig.h"

#include <string>
#include <vector>

#include "core/status_macros.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

static_assert(WireEnum<v1::FootKind>(FootKind::kPoint) == v1::FootKind_MAX);
static_assert(WireEnum<v1::BodyPart>(BodyPart::kTails) == v1::BodyPart_MAX);

void WriteTransform(const Transform& transform, v1::Transform& out) {
  ToProto(transform.translation, *out.mutable_translation());
  ToProto(transform.rotation, *out.mutable_rotation());
  ToProto(transform.scale, *out.mutable_scale());
}

Transform ReadTransform(const v1::Transform& message) {
  Transform transform{.translation = FromProto(message.translation())};
  if (message.has_rotation()) transform.rotation = FromProto(message.rotation());
  if (message.has_scale()) transform.scale = FromProto(message.scale());
  return transform;
}

absl::Status ReadJoint(const v1::Joint& message, Joint& joint) {
  joint.name = message.name();
  joint.parent = message.has_parent() ? message.parent() : kNoJoint;
  joint.rest_local = ReadTransform(message.rest_local());
  FOOTFALL_ASSIGN_OR_RETURN(joint.skin_local, Unpack("skin_local", message.skin_local()));
  joint.skin_give.assign(message.skin_give().begin(), message.skin_give().end());
  return absl::OkStatus();
}

void WriteNames(const std::vector<std::string>& names, Repeated<std::string>& out) {
  out.Assign(names.begin(), names.end());
}

absl::Status ReadNames(absl::string_view field, const Repeated<std::string>& message,
                       std::vector<std::string>& names) {
  FOOTFALL_RETURN_IF_ERROR(CheckCount(field, message.size(), kMaxJoints));
  names.assign(message.begin(), message.end());
  return absl::OkStatus();
}

template <typename Message, typename Item>
absl::Status ReadList(absl::string_view field, const Repeated<Message>& messages, int most,
                      absl::Status (*read)(const Message&, Item&), std::vector<Item>& items) {
  FOOTFALL_RETURN_IF_ERROR(CheckCount(field, messages.size(), most));
  for (int i = 0; i < messages.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(InItem(field, i, read(messages[i], items.emplace_back())));
  }
  return absl::OkStatus();
}

void WriteChains(const std::vector<ChainSpec>& chains, Repeated<v1::ChainSpec>& out) {
  for (const ChainSpec& chain : chains) WriteNames(chain.joints, *out.Add()->mutable_joints());
}

absl::Status ReadChain(const v1::ChainSpec& message, ChainSpec& chain) {
  return ReadNames("joints", message.joints(), chain.joints);
}

void WriteLeg(const LegSpec& leg, v1::LegSpec& out) {
  WriteNames(leg.joints, *out.mutable_joints());
  out.set_toe(leg.toe);
  out.set_detached_foot(leg.detached_foot);
  WriteNames(leg.twist_joints, *out.mutable_twist_joints());
  if (leg.foot_kind) out.set_foot_kind(WireEnum<v1::FootKind>(*leg.foot_kind));
  if (leg.knee_direction) ToProto(*leg.knee_direction, *out.mutable_knee_direction());
}

absl::Status ReadLeg(const v1::LegSpec& message, LegSpec& leg) {
  FOOTFALL_RETURN_IF_ERROR(ReadNames("joints", message.joints(), leg.joints));
  FOOTFALL_RETURN_IF_ERROR(ReadNames("twist_joints", message.twist_joints(), leg.twist_joints));
  FOOTFALL_RETURN_IF_ERROR(CheckEnum("foot_kind", message.foot_kind(), 0, v1::FootKind_MAX));
  leg.toe = message.toe();
  leg.detached_foot = message.detached_foot();
  if (message.foot_kind() != v1::FOOT_KIND_UNSPECIFIED) {
    leg.foot_kind = CoreEnum<FootKind>(message.foot_kind());
  }
  leg.knee_direction =
      OptionalIf(message.has_knee_direction(), FromProto(message.knee_direction()));
  return absl::OkStatus();
}

void WriteGaitSpec(const GaitSpec& gait, v1::GaitSpec& out) {
  if (gait.stride) out.set_stride(*gait.stride);
  if (gait.lift) out.set_lift(*gait.lift);
  if (gait.bob) out.set_bob(*gait.bob);
  if (gait.arm_swing) out.set_arm_swing(*gait.arm_swing);
  if (gait.toe_break_deg) out.set_toe_break_deg(*gait.toe_break_deg);
}

GaitSpec ReadGaitSpec(const v1::GaitSpec& gait) {
  return {.stride = OptionalIf(gait.has_stride(), gait.stride()),
          .lift = OptionalIf(gait.has_lift(), gait.lift()),
          .bob = OptionalIf(gait.has_bob(), gait.bob()),
          .arm_swing = OptionalIf(gait.has_arm_swing(), gait.arm_swing()),
          .toe_break_deg = OptionalIf(gait.has_toe_break_deg(), gait.toe_break_deg())};
}

void WriteGazeSpec(const GazeSpec& gaze, v1::GazeSpec& out) {
  if (gaze.range_legs) out.set_range_legs(*gaze.range_legs);
  if (gaze.max_yaw_deg) out.set_max_yaw_deg(*gaze.max_yaw_deg);
  if (gaze.max_pitch_deg) out.set_max_pitch_deg(*gaze.max_pitch_deg);
}

GazeSpec ReadGazeSpec(const v1::GazeSpec& gaze) {
  return {.range_legs = OptionalIf(gaze.has_range_legs(), gaze.range_legs()),
          .max_yaw_deg = OptionalIf(gaze.has_max_yaw_deg(), gaze.max_yaw_deg()),
          .max_pitch_deg = OptionalIf(gaze.has_max_pitch_deg(), gaze.max_pitch_deg())};
}

absl::Status ReadOmitted(const v1::RigSpec& message, std::vector<BodyPart>& parts) {
  FOOTFALL_RETURN_IF_ERROR(CheckCount("omit", message.omit_size(), kMaxJoints));
  for (int part : message.omit()) {
    FOOTFALL_RETURN_IF_ERROR(
        CheckEnum(absl::StrCat("omit[", parts.size(), "]"), part, 1, v1::BodyPart_MAX));
    parts.push_back(CoreEnum<BodyPart>(part));
  }
  return absl::OkStatus();
}

void WriteSole(const SoleOutline& sole, v1::SoleOutline& out) {
  out.set_foot_joint(sole.foot_joint);
  out.set_toe_joint(sole.toe_joint);
  ToProto(sole.heel, *out.mutable_heel());
  ToProto(sole.ball, *out.mutable_ball());
  ToProto(sole.toe, *out.mutable_toe());
  out.set_half_width(sole.half_width);
}

SoleOutline ReadSole(const v1::SoleOutline& sole) {
  return {.foot_joint = sole.foot_joint(),
          .toe_joint = sole.toe_joint(),
          .heel = FromProto(sole.heel()),
          .ball = FromProto(sole.ball()),
          .toe = FromProto(sole.toe()),
          .half_width = sole.half_width()};
}

// A reader indexes these lists by joint and by leg without looking.
absl::Status CheckRigLists(const v1::Rig& rig) {
  const int joints = rig.skeleton().joints_size();
  if (rig.rest_pose_size() != joints) return FieldError("rest_pose", "not one per joint");
  if (rig.motion_size() != joints) return FieldError("motion", "not one per joint");
  if (rig.soles_size() != rig.spec().legs_size()) return FieldError("soles", "not one per leg");
  for (const v1::SoleOutline& sole : rig.soles()) {
    for (int joint : {sole.foot_joint(), sole.toe_joint()}) {
      if (joint < 0 || joint >= joints) return FieldError("soles", "a joint is out of range");
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status NewerSpecError(double version) {
  return FieldError("version", absl::StrCat(version, " is newer than this Footfall, which reads ",
                                            "version ", kRigSpecVersion));
}

void ToProto(const Skeleton& skeleton, v1::Skeleton& out) {
  for (const Joint& joint : skeleton.joints) {
    v1::Joint& message = *out.add_joints();
    message.set_name(joint.name);
    if (joint.parent != kNoJoint) message.set_parent(joint.parent);
    WriteTransform(joint.rest_local, *message.mutable_rest_local());
    Pack(joint.skin_local, *message.mutable_skin_local());
    message.mutable_skin_give()->Assign(joint.skin_give.begin(), joint.skin_give.end());
  }
}

absl::StatusOr<Skeleton> FromProto(const v1::Skeleton& message) {
  Skeleton skeleton;
  FOOTFALL_RETURN_IF_ERROR(
      ReadList("joints", message.joints(), kMaxJoints, ReadJoint, skeleton.joints));
  return skeleton;
}

void ToProto(const RigSpec& spec, v1::RigSpec& out) {
  out.set_version(kRigSpecVersion);
  if (spec.up) ToProto(*spec.up, *out.mutable_up());
  if (spec.forward) ToProto(*spec.forward, *out.mutable_forward());
  out.set_body(spec.body);
  WriteNames(spec.spine, *out.mutable_spine());
  WriteNames(spec.neck, *out.mutable_neck());
  out.set_head(spec.head);
  WriteNames(spec.eyes, *out.mutable_eyes());
  for (const LegSpec& leg : spec.legs) WriteLeg(leg, *out.add_legs());
  WriteChains(spec.arms, *out.mutable_arms());
  WriteChains(spec.ears, *out.mutable_ears());
  WriteChains(spec.tails, *out.mutable_tails());
  for (BodyPart part : spec.omit) out.add_omit(WireEnum<v1::BodyPart>(part));
  WriteGaitSpec(spec.gait, *out.mutable_gait());
  WriteGazeSpec(spec.gaze, *out.mutable_gaze());
}

absl::StatusOr<RigSpec> FromProto(const v1::RigSpec& message) {
  if (message.version() > kRigSpecVersion) return NewerSpecError(message.version());
  RigSpec spec{.up = OptionalIf(message.has_up(), FromProto(message.up())),
               .forward = OptionalIf(message.has_forward(), FromProto(message.forward())),
               .body = message.body(),
               .head = message.head(),
               .gait = ReadGaitSpec(message.gait()),
               .gaze = ReadGazeSpec(message.gaze())};
  FOOTFALL_RETURN_IF_ERROR(ReadNames("spine", message.spine(), spec.spine));
  FOOTFALL_RETURN_IF_ERROR(ReadNames("neck", message.neck(), spec.neck));
  FOOTFALL_RETURN_IF_ERROR(ReadNames("eyes", message.eyes(), spec.eyes));
  FOOTFALL_RETURN_IF_ERROR(ReadList("legs", message.legs(), kMaxLegs, ReadLeg, spec.legs));
  FOOTFALL_RETURN_IF_ERROR(ReadList("arms", message.arms(), kMaxJoints, ReadChain, spec.arms));
  FOOTFALL_RETURN_IF_ERROR(ReadList("ears", message.ears(), kMaxJoints, ReadChain, spec.ears));
  FOOTFALL_RETURN_IF_ERROR(ReadList("tails", message.tails(), kMaxJoints, ReadChain, spec.tails));
  FOOTFALL_RETURN_IF_ERROR(ReadOmitted(message, spec.omit));
  return spec;
}

void ToProto(const Rig& rig, v1::Rig& out) {
  out.set_id(rig.hash);
  ToProto(rig.skeleton, *out.mutable_skeleton());
  ToProto(rig.spec, *out.mutable_spec());
  WriteNames(rig.doubts, *out.mutable_doubts());
  for (const Transform& rest : rig.rest_pose) WriteTransform(rest, *out.add_rest_pose());
  for (const JointMotion& motion : rig.motion) {
    v1::JointMotion& message = *out.add_motion();
    message.set_rotates(motion.rotates);
    message.set_translates(motion.translates);
  }
  for (const SoleOutline& sole : rig.soles) WriteSole(sole, *out.add_soles());
  out.set_height(rig.height);
  out.set_leg_length(rig.leg_length);
}

absl::StatusOr<Rig> FromProto(const v1::Rig& message) {
  FOOTFALL_RETURN_IF_ERROR(CheckRigLists(message));
  Rig rig{.hash = message.id(),
          .doubts = {message.doubts().begin(), message.doubts().end()},
          .height = message.height(),
          .leg_length = message.leg_length()};
  FOOTFALL_ASSIGN_OR_RETURN(rig.skeleton, FromProto(message.skeleton()));
  FOOTFALL_RETURN_IF_ERROR(ValidateSkeleton(rig.skeleton));
  FOOTFALL_ASSIGN_OR_RETURN(rig.spec, FromProto(message.spec()));
  for (const v1::Transform& rest : message.rest_pose())
    rig.rest_pose.push_back(ReadTransform(rest));
  for (const v1::JointMotion& motion : message.motion()) {
    rig.motion.push_back({.rotates = motion.rotates(), .translates = motion.translates()});
  }
  for (const v1::SoleOutline& sole : message.soles()) rig.soles.push_back(ReadSole(sole));
  return rig;
}

}  // namespace footfall
