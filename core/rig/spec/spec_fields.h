// The members of a rig spec, listed once for its hash and for its conversions. `field` takes the
// name that the protos and JSON give a member, and the member. A list adds the most entries that it
// may have, and a vector or a length adds its `SpatialKind`. The order is part of every rig's id.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/rig/spec/rig_spec.h"
#include "core/skeleton/skeleton.h"

namespace footfall {

inline constexpr uint32_t kRigSpecVersion = 1;

// An enum's values as the protos and JSON name them. They start with one that core's enums lack.
using WireNames = std::span<const std::string_view>;

inline WireNames EnumNames(FootKind) {
  static constexpr std::string_view kNames[] = {"FOOT_KIND_UNSPECIFIED", "FOOT_KIND_PLANTIGRADE",
                                                "FOOT_KIND_DIGITIGRADE", "FOOT_KIND_POINT"};
  return kNames;
}

inline WireNames EnumNames(BodyPart) {
  static constexpr std::string_view kNames[] = {
      "BODY_PART_UNSPECIFIED", "BODY_PART_LEGS", "BODY_PART_ARMS",
      "BODY_PART_SPINE",       "BODY_PART_NECK", "BODY_PART_HEAD",
      "BODY_PART_EYES",        "BODY_PART_EARS", "BODY_PART_TAILS"};
  return kNames;
}

inline WireNames EnumNames(ConstraintKind) {
  static constexpr std::string_view kNames[] = {
      "CONSTRAINT_KIND_UNSPECIFIED", "CONSTRAINT_KIND_AIM", "CONSTRAINT_KIND_COPY",
      "CONSTRAINT_KIND_DRIVE", "CONSTRAINT_KIND_OVERFLOW"};
  return kNames;
}

inline WireNames EnumNames(SteppingMode) {
  static constexpr std::string_view kNames[] = {"STEPPING_MODE_UNSPECIFIED", "STEPPING_MODE_PHASED",
                                                "STEPPING_MODE_REACTIVE"};
  return kNames;
}

inline WireNames EnumNames(LooseFeet) {
  static constexpr std::string_view kNames[] = {"LOOSE_FEET_UNSPECIFIED", "LOOSE_FEET_DANGLE",
                                                "LOOSE_FEET_TUCK"};
  return kNames;
}

inline WireNames EnumNames(GaitPreset) {
  static constexpr std::string_view kNames[] = {"GAIT_PRESET_UNSPECIFIED", "GAIT_PRESET_HEAVY",
                                                "GAIT_PRESET_PROUD", "GAIT_PRESET_SNEAKING",
                                                "GAIT_PRESET_MECHANICAL"};
  return kNames;
}

inline WireNames EnumNames(GaitKind) {
  static constexpr std::string_view kNames[] = {
      "GAIT_KIND_UNSPECIFIED", "GAIT_KIND_WALK",   "GAIT_KIND_RUN",
      "GAIT_KIND_TROT",        "GAIT_KIND_CANTER", "GAIT_KIND_GALLOP",
      "GAIT_KIND_WAVE",        "GAIT_KIND_RIPPLE", "GAIT_KIND_TRIPOD"};
  return kNames;
}

// How a member changes with the caller's axes and units.
enum class SpatialKind {
  kLength,  // Or whatever else has one length in its unit, such as a force.
  kPosition,
  kDirection,
  kAxis,          // What something turns about.
  kCreatureAxes,  // By the creature's own left, up and forward, so it never changes.
};

template <typename Spec, typename Wanted>
concept MaybeConst = std::same_as<const Spec, const Wanted>;

void ForEachField(MaybeConst<Vec3> auto& vector, auto& field) {
  field("x", vector.x());
  field("y", vector.y());
  field("z", vector.z());
}

void ForEachField(MaybeConst<LegSpec> auto& leg, auto& field) {
  field("joints", leg.joints, kMaxJoints);
  field("toe", leg.toe);
  field("detached_foot", leg.detached_foot);
  field("twist_joints", leg.twist_joints, kMaxJoints);
  field("foot_kind", leg.foot_kind);
  field("knee_direction", leg.knee_direction, SpatialKind::kDirection);
  field("stretchy", leg.stretchy);
  field("step_weight", leg.step_weight);
  field("step_clip", leg.step_clip, kMaxJoints);
}

void ForEachField(MaybeConst<ChainSpec> auto& chain, auto& field) {
  field("joints", chain.joints, kMaxJoints);
}

void ForEachField(MaybeConst<GaitRowSpec> auto& row, auto& field) {
  field("kind", row.kind);
  field("from_froude", row.from_froude);
  field("duty", row.duty);
  field("fast_duty", row.fast_duty);
  field("footfalls", row.footfalls, kMaxLegs);
}

void ForEachField(MaybeConst<GaitCurvesSpec> auto& curves, auto& field) {
  field("sway", curves.sway);
  field("hips", curves.hips);
  field("shoulders", curves.shoulders);
  field("back", curves.back);
  field("nod", curves.nod);
  field("tail", curves.tail);
  field("feet", curves.feet);
  field("follow_through", curves.follow_through);
}

void ForEachField(MaybeConst<PostureSpec> auto& posture, auto& field) {
  field("height", posture.height);
  field("lean_deg", posture.lean_deg);
  field("neck_deg", posture.neck_deg);
  field("tail_deg", posture.tail_deg);
  field("elbow_deg", posture.elbow_deg);
  field("turns", posture.turns, kMaxJoints);
}

void ForEachField(MaybeConst<GaitSpec> auto& gait, auto& field) {
  field("stride", gait.stride);
  field("lift", gait.lift);
  field("bob", gait.bob);
  field("arm_swing", gait.arm_swing);
  field("toe_break_deg", gait.toe_break_deg);
  field("preset", gait.preset);
  field("table", gait.table, kMaxGaitRows);
  field("curves", gait.curves);
  field("posture", gait.posture);
  field("weight", gait.weight);
  field("idle", gait.idle);
  field("variety", gait.variety);
  field("root_smoothing", gait.root_smoothing);
  field("seed", gait.seed);
}

void ForEachField(MaybeConst<GazeSpec> auto& gaze, auto& field) {
  field("range_legs", gaze.range_legs);
  field("field_of_view_deg", gaze.field_of_view_deg);
  field("max_yaw_deg", gaze.max_yaw_deg);
  field("max_pitch_deg", gaze.max_pitch_deg);
  field("max_speed_deg_per_s", gaze.max_speed_deg_per_s);
  field("attention_s", gaze.attention_s);
  field("lean_legs", gaze.lean_legs);
  field("shoulder_share", gaze.shoulder_share);
  field("eye_cone_deg", gaze.eye_cone_deg);
  field("idle_width_legs", gaze.idle_width_legs);
  field("idle_height_legs", gaze.idle_height_legs);
}

void ForEachField(MaybeConst<SpringSpec> auto& spring, auto& field) {
  field("weight", spring.weight);
  field("stiffness", spring.stiffness);
  field("damping", spring.damping);
}

void ForEachField(MaybeConst<HingeSpec> auto& hinge, auto& field) {
  field("axis", hinge.axis, SpatialKind::kAxis);
  field("min_deg", hinge.min_deg);
  field("max_deg", hinge.max_deg);
}

void ForEachField(MaybeConst<BoneSpec> auto& bone, auto& field) {
  field("joint", bone.joint);
  field("stiffness", bone.stiffness);
  field("hinge", bone.hinge);
  field("cone_deg", bone.cone_deg);
  field("twist_deg", bone.twist_deg);
}

void ForEachField(MaybeConst<EffectorSpec> auto& effector, auto& field) {
  field("name", effector.name);
  field("joint", effector.joint);
  field("pull_depth", effector.pull_depth);
}

void ForEachField(MaybeConst<FullBodySpec> auto& full_body, auto& field) {
  field("passes", full_body.passes);
  field("iterations", full_body.iterations);
  field("thigh_stiffness", full_body.thigh_stiffness);
  field("bones", full_body.bones, kMaxJoints);
  field("effectors", full_body.effectors, kMaxDeclared);
}

void ForEachField(MaybeConst<ReachSpec> auto& reach, auto& field) {
  field("name", reach.name);
  field("joints", reach.joints, kMaxReachJoints);
  field("iterations", reach.iterations);
  field("end_rotation_deg", reach.end_rotation_deg, SpatialKind::kCreatureAxes);
}

void ForEachField(MaybeConst<TouchSpec> auto& touch, auto& field) {
  field("enabled", touch.enabled);
  field("trail_legs", touch.trail_legs);
}

void ForEachField(MaybeConst<ChannelSpec> auto& channel, auto& field) {
  field("name", channel.name);
  field("min", channel.min);
  field("max", channel.max);
  field("default_value", channel.default_value);
}

void ForEachField(MaybeConst<ConstraintSpec> auto& constraint, auto& field) {
  field("name", constraint.name);
  field("kind", constraint.kind);
  field("joint", constraint.joint);
  field("source", constraint.source);
  field("weight", constraint.weight);
  field("axis", constraint.axis,
        constraint.kind == ConstraintKind::kAim ? SpatialKind::kDirection : SpatialKind::kAxis);
  field("channel", constraint.channel);
  field("source_axis", constraint.source_axis, SpatialKind::kAxis);
  field("gain", constraint.gain);
  field("offset_deg", constraint.offset_deg);
  field("min_deg", constraint.min_deg);
  field("max_deg", constraint.max_deg);
}

void ForEachField(MaybeConst<ControlsSpec> auto& controls, auto& field) {
  field("pole_distance_legs", controls.pole_distance_legs);
  field("channels", controls.channels, kMaxDeclared);
  field("constraints", controls.constraints, kMaxDeclared);
}

void ForEachField(MaybeConst<PhysicsSpec> auto& physics, auto& field) {
  field("mass_kg", physics.mass_kg);
  field("steering_force_n", physics.steering_force_n, SpatialKind::kLength);
  field("radius_legs", physics.radius_legs);
  field("half_length_legs", physics.half_length_legs);
  field("clearance_legs", physics.clearance_legs);
  field("bounce", physics.bounce);
  field("hover_mean_share", physics.hover_mean_share);
  field("hover_stiffness", physics.hover_stiffness);
  field("upright_stiffness", physics.upright_stiffness);
  field("collides", physics.collides);
}

void ForEachField(MaybeConst<SwingKey> auto& key, auto& field) {
  field("at", key.at);
  field("lift_legs", key.lift_legs);
  field("travel", key.travel);
}

void ForEachField(MaybeConst<SteppingSpec> auto& stepping, auto& field) {
  field("mode", stepping.mode);
  field("loose_feet", stepping.loose_feet);
  field("lift_curve", stepping.lift_curve, kMaxCurveKeys);
  field("distance_legs", stepping.distance_legs);
  field("angle_deg", stepping.angle_deg);
  field("distance_weight", stepping.distance_weight);
  field("angle_weight", stepping.angle_weight);
  field("stride_weight", stepping.stride_weight);
  field("max_moving_feet", stepping.max_moving_feet);
  field("duration", stepping.duration);
  field("leash_legs", stepping.leash_legs);
}

void ForEachField(MaybeConst<TurnKey> auto& key, auto& field) {
  field("at", key.at);
  field("turn_deg", key.turn_deg, SpatialKind::kCreatureAxes);
}

void ForEachField(MaybeConst<TurnTrack> auto& track, auto& field) {
  field("joint", track.joint);
  field("keys", track.keys, kMaxCurveKeys);
}

void ForEachField(MaybeConst<JointTurn> auto& turn, auto& field) {
  field("joint", turn.joint);
  field("turn_deg", turn.turn_deg, SpatialKind::kCreatureAxes);
}

void ForEachField(MaybeConst<LeanPose> auto& pose, auto& field) {
  field("direction_deg", pose.direction_deg);
  field("turns", pose.turns, kMaxJoints);
  field("shift_legs", pose.shift_legs, SpatialKind::kCreatureAxes);
}

void ForEachField(MaybeConst<NoiseSpec> auto& noise, auto& field) {
  field("joint", noise.joint);
  field("amplitude_deg", noise.amplitude_deg, SpatialKind::kCreatureAxes);
  field("frequency_hz", noise.frequency_hz);
  field("octaves", noise.octaves);
  field("speed_gain", noise.speed_gain);
}

void ForEachField(MaybeConst<LayersSpec> auto& layers, auto& field) {
  field("wiggle_deg", layers.wiggle_deg, SpatialKind::kCreatureAxes);
  field("lean_down", layers.lean_down, kMaxDeclared);
  field("lean_up", layers.lean_up, kMaxDeclared);
  field("full_lean_legs", layers.full_lean_legs);
  field("noise", layers.noise, kMaxJoints);
  field("translating_joints", layers.translating_joints, kMaxJoints);
}

void ForEachField(MaybeConst<HitboxSpec> auto& hitbox, auto& field) {
  field("joint", hitbox.joint);
  field("start", hitbox.start, SpatialKind::kPosition);
  field("end", hitbox.end, SpatialKind::kPosition);
  field("radius", hitbox.radius, SpatialKind::kLength);
  field("omit", hitbox.omit);
}

void ForEachField(MaybeConst<RigSpec> auto& spec, auto& field) {
  field("up", spec.up, SpatialKind::kDirection);
  field("forward", spec.forward, SpatialKind::kDirection);
  field("body", spec.body);
  field("spine", spec.spine, kMaxJoints);
  field("neck", spec.neck, kMaxJoints);
  field("head", spec.head);
  field("eyes", spec.eyes, kMaxJoints);
  field("legs", spec.legs, kMaxLegs);
  field("arms", spec.arms, kMaxChains);
  field("ears", spec.ears, kMaxChains);
  field("tails", spec.tails, kMaxChains);
  field("omit", spec.omit, kMaxJoints);
  field("gait", spec.gait);
  field("gaze", spec.gaze);
  field("ear_springs", spec.ear_springs);
  field("tail_springs", spec.tail_springs);
  field("full_body", spec.full_body);
  field("reaches", spec.reaches, kMaxDeclared);
  field("touch", spec.touch);
  field("controls", spec.controls);
  field("physics", spec.physics);
  field("stepping", spec.stepping);
  field("layers", spec.layers);
  field("hitboxes", spec.hitboxes, kMaxHitboxSpecs);
}

}  // namespace footfall
