#include "core/rig/measure/rig_hash.h"

#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "core/math/hash.h"

namespace footfall {
namespace {

class RigHasher {
 public:
  template <typename... Values>
  void AddAll(const Values&... values) {
    (Add(values), ...);
  }

  uint64_t hash() const { return hash_; }

 private:
  template <typename T>
    requires std::is_scalar_v<T>
  void Add(T value) {
    hash_ = HashBytes({reinterpret_cast<const char*>(&value), sizeof value}, hash_);
  }
  template <typename T>
  void Add(const std::optional<T>& value) {
    Add(value.has_value());
    if (value) Add(*value);
  }
  template <typename T>
  void Add(const std::vector<T>& values) {
    Add(uint64_t{values.size()});
    for (const T& value : values) Add(value);
  }
  void Add(const std::string& text) {
    Add(uint64_t{text.size()});
    hash_ = HashBytes(text, hash_);
  }
  void Add(const Vec3& v) { AddAll(v.x(), v.y(), v.z()); }
  void Add(const Quat& q) { AddAll(q.x(), q.y(), q.z(), q.w()); }
  void Add(const Joint& joint) {
    const Transform& rest = joint.rest_local;
    AddAll(joint.name, joint.parent, rest.translation, rest.rotation, rest.scale, joint.skin_local,
           joint.skin_give);
  }
  void Add(const ChainSpec& chain) { Add(chain.joints); }
  void Add(const LegSpec& leg) {
    AddAll(leg.joints, leg.toe, leg.detached_foot, leg.twist_joints, leg.foot_kind,
           leg.knee_direction);
  }

  void Add(const GazeSpec& gaze) {
    AddAll(gaze.range_legs, gaze.field_of_view_deg, gaze.max_yaw_deg, gaze.max_pitch_deg,
           gaze.max_speed_deg_per_s, gaze.attention_s, gaze.lean_legs, gaze.shoulder_share,
           gaze.eye_cone_deg, gaze.idle_width_legs, gaze.idle_height_legs);
  }
  void Add(const SpringSpec& springs) {
    AddAll(springs.weight, springs.stiffness, springs.damping);
  }
  void Add(const HingeSpec& hinge) { AddAll(hinge.axis, hinge.min_deg, hinge.max_deg); }
  void Add(const BoneSpec& bone) {
    AddAll(bone.joint, bone.stiffness, bone.hinge, bone.cone_deg, bone.twist_deg);
  }
  void Add(const EffectorSpec& effector) {
    AddAll(effector.name, effector.joint, effector.pull_depth);
  }
  void Add(const FullBodySpec& body) {
    AddAll(body.passes, body.iterations, body.thigh_stiffness, body.bones, body.effectors);
  }
  void Add(const ReachSpec& reach) {
    AddAll(reach.name, reach.joints, reach.iterations, reach.end_rotation_deg);
  }
  void Add(const ChannelSpec& channel) {
    AddAll(channel.name, channel.min, channel.max, channel.default_value);
  }
  void Add(const ConstraintSpec& rule) {
    AddAll(rule.name, rule.kind, rule.joint, rule.source, rule.weight, rule.axis, rule.channel,
           rule.source_axis, rule.gain, rule.offset_deg, rule.min_deg, rule.max_deg);
  }

  uint64_t hash_ = HashBytes("");
};

}  // namespace

uint64_t HashRig(const Skeleton& skeleton, const RigSpec& spec) {
  RigHasher hasher;
  hasher.AddAll(skeleton.joints, spec.up, spec.forward, spec.body, spec.spine, spec.neck, spec.head,
                spec.eyes, spec.legs, spec.arms, spec.ears, spec.tails, spec.omit);
  hasher.AddAll(spec.gait.stride, spec.gait.lift, spec.gait.bob, spec.gait.arm_swing,
                spec.gait.toe_break_deg);
  hasher.AddAll(spec.gaze, spec.ear_springs, spec.tail_springs, spec.full_body, spec.reaches,
                spec.touch.enabled, spec.touch.trail_legs, spec.controls.pole_distance_legs,
                spec.controls.channels, spec.controls.constraints);
  return hasher.hash();
}

}  // namespace footfall
