#include "proto/wire/rig.h"

#include <algorithm>
#include <utility>

#include "core/rig/rebuild_rig.h"
#include "core/status_macros.h"
#include "proto/wire/controls.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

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

absl::StatusOr<Joint> ReadJoint(const v1::Joint& message) {
  Joint joint{.name = message.name(),
              .parent = message.has_parent() ? message.parent() : kNoJoint,
              .rest_local = ReadTransform(message.rest_local()),
              .skin_give = {message.skin_give().begin(), message.skin_give().end()}};
  FOOTFALL_ASSIGN_OR_RETURN(joint.skin_local, Unpack("skin_local", message.skin_local()));
  return joint;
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

void WriteHitbox(const Hitbox& hitbox, v1::Hitbox& out) {
  out.set_joint(hitbox.joint);
  ToProto(hitbox.start, *out.mutable_start());
  ToProto(hitbox.end, *out.mutable_end());
  out.set_radius(hitbox.radius);
}

Hitbox ReadHitbox(const v1::Hitbox& hitbox) {
  return {.joint = hitbox.joint(),
          .start = FromProto(hitbox.start()),
          .end = FromProto(hitbox.end()),
          .radius = hitbox.radius()};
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
  for (int joint : rig.scaled_joints()) {
    if (joint < 0 || joint >= joints) return FieldError("scaled_joints", "a joint is out of range");
  }
  for (const v1::Hitbox& hitbox : rig.hitboxes()) {
    if (hitbox.joint() < 0 || hitbox.joint() >= joints) {
      return FieldError("hitboxes", "a joint is out of range");
    }
  }
  for (int i = 0; const v1::Control& control : rig.controls()) {
    if (control.joint() < kNoJoint || control.joint() >= joints) {
      return FieldError("controls", "a joint is out of range");
    }
    if (control.has_parent() && (control.parent() < kNoControl || control.parent() >= i)) {
      return FieldError("controls", "a parent is not an earlier control");
    }
    ++i;
  }
  for (const v1::Channel& channel : rig.channels()) {
    if (channel.has_control() &&
        (channel.control() < kNoControl || channel.control() >= rig.controls_size())) {
      return FieldError("channels", "a control is out of range");
    }
  }
  return absl::OkStatus();
}

// Whether what one rig describes can be used to index the other's poses, controls and channels.
bool HasSameLists(const Rig& one, const Rig& other) {
  return one.scaled_joints == other.scaled_joints && one.soles.size() == other.soles.size() &&
         std::ranges::equal(one.controls, other.controls, {}, &Control::name, &Control::name) &&
         std::ranges::equal(one.channels, other.channels, {}, &Channel::name, &Channel::name);
}

}  // namespace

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

void ToProto(const Rig& rig, v1::Rig& out) {
  out.set_id(rig.id);
  ToProto(rig.skeleton, *out.mutable_skeleton());
  ToProto(rig.spec, *out.mutable_spec());
  out.mutable_doubts()->Assign(rig.doubts.begin(), rig.doubts.end());
  for (const Transform& rest : rig.rest_pose) WriteTransform(rest, *out.add_rest_pose());
  for (const JointMotion& motion : rig.motion) {
    v1::JointMotion& message = *out.add_motion();
    message.set_rotates(motion.rotates);
    message.set_translates(motion.translates);
    message.set_idles(motion.idles);
  }
  out.mutable_scaled_joints()->Assign(rig.scaled_joints.begin(), rig.scaled_joints.end());
  for (const SoleOutline& sole : rig.soles) WriteSole(sole, *out.add_soles());
  for (const Hitbox& hitbox : rig.hitboxes) WriteHitbox(hitbox, *out.add_hitboxes());
  out.set_height(rig.height);
  out.set_leg_length(rig.leg_length);
  for (const Control& control : rig.controls) ToProto(control, *out.add_controls());
  for (const Channel& channel : rig.channels) ToProto(channel, *out.add_channels());
}

absl::StatusOr<Rig> FromProto(const v1::Rig& message) {
  FOOTFALL_RETURN_IF_ERROR(CheckRigLists(message));
  Rig rig{.id = message.id(),
          .doubts = {message.doubts().begin(), message.doubts().end()},
          .scaled_joints = {message.scaled_joints().begin(), message.scaled_joints().end()},
          .height = message.height(),
          .leg_length = message.leg_length()};
  FOOTFALL_ASSIGN_OR_RETURN(rig.skeleton, FromProto(message.skeleton()));
  FOOTFALL_RETURN_IF_ERROR(ValidateSkeleton(rig.skeleton));
  FOOTFALL_ASSIGN_OR_RETURN(rig.spec, ReadReturnedSpec(message.spec()));
  for (const v1::Transform& rest : message.rest_pose())
    rig.rest_pose.push_back(ReadTransform(rest));
  for (const v1::JointMotion& motion : message.motion()) {
    rig.motion.push_back(
        {.rotates = motion.rotates(), .translates = motion.translates(), .idles = motion.idles()});
  }
  for (const v1::SoleOutline& sole : message.soles()) rig.soles.push_back(ReadSole(sole));
  for (const v1::Hitbox& hitbox : message.hitboxes()) rig.hitboxes.push_back(ReadHitbox(hitbox));
  ReadControlLists(message, rig);
  return rig;
}

absl::StatusOr<std::shared_ptr<const Rig>> ReadWholeRig(const v1::Rig& message) {
  FOOTFALL_ASSIGN_OR_RETURN(Rig rig, FromProto(message));
  const absl::StatusOr<Rig> built = RebuildRig(rig.skeleton, rig.spec);
  if (built.ok() && HasSameLists(rig, *built)) rig.anatomy = built->anatomy;
  return std::make_shared<const Rig>(std::move(rig));
}

}  // namespace footfall
