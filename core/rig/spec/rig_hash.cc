#include "core/rig/spec/rig_hash.h"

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
           leg.knee_direction, leg.stretchy, leg.step_weight, leg.step_clip);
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

  void Add(const PhysicsSpec& body) {
    AddAll(body.mass_kg, body.steering_force_n, body.radius_legs, body.half_length_legs,
           body.clearance_legs, body.bounce, body.hover_mean_share, body.hover_stiffness,
           body.upright_stiffness, body.collides);
  }
  void Add(const SwingKey& key) { AddAll(key.at, key.lift_legs, key.travel); }
  void Add(const SteppingSpec& steps) {
    AddAll(steps.mode, steps.loose_feet, steps.lift_curve, steps.distance_legs, steps.angle_deg,
           steps.distance_weight, steps.angle_weight, steps.stride_weight, steps.max_moving_feet,
           steps.duration, steps.leash_legs);
  }
  void Add(const TurnKey& key) { AddAll(key.at, key.turn_deg); }
  void Add(const TurnTrack& track) { AddAll(track.joint, track.keys); }
  void Add(const JointTurn& turn) { AddAll(turn.joint, turn.turn_deg); }
  void Add(const LeanPose& pose) { AddAll(pose.direction_deg, pose.turns, pose.shift_legs); }
  void Add(const NoiseSpec& noise) {
    AddAll(noise.joint, noise.amplitude_deg, noise.frequency_hz, noise.octaves, noise.speed_gain);
  }
  void Add(const LayersSpec& layers) {
    AddAll(layers.wiggle_deg, layers.lean_down, layers.lean_up, layers.full_lean_legs, layers.noise,
           layers.translating_joints);
  }
  void Add(const HitboxSpec& box) { AddAll(box.joint, box.start, box.end, box.radius, box.omit); }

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
                spec.controls.channels, spec.controls.constraints, spec.physics, spec.stepping,
                spec.layers);
  // Stored snapshots name rigs by the hash that they have without this list.
  if (!spec.hitboxes.empty()) hasher.AddAll(spec.hitboxes);
  return hasher.hash();
}

}  // namespace footfall
