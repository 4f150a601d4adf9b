// What a skeleton's joints are for, and how they behave. Every field is optional: an empty or
// absent one is filled in by auto-rigging. Joints go by name. Lengths are in legs, so that one
// spec fits any size, and directions are in the skeleton's own space.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/math/types.h"
#include "core/rig/spec/gait_spec.h"
#include "core/rig/spec/hitbox_spec.h"
#include "core/rig/spec/layers_spec.h"
#include "core/rig/spec/physics_spec.h"
#include "core/rig/spec/stepping_spec.h"

namespace footfall {

inline constexpr int kMaxLegs = 16;
inline constexpr int kMaxChains = 32;      // Of each kind: arms, ears and tails.
inline constexpr int kMaxLegSegments = 5;  // Bones that bend, between the hip and the foot.
// Of each kind: effectors, reaches, channels and constraints.
inline constexpr int kMaxDeclared = 64;
inline constexpr int kMaxReachJoints = 64;
inline constexpr int kMaxIterations = 64;

enum class FootKind {
  kPlantigrade,  // A sole that lands on its heel: people, bears.
  kDigitigrade,  // A paw, hoof or claw that lands flat and curls in the air.
  kPoint,        // No foot: the last bone's tip is the contact, as on a spider.
};

struct LegSpec {
  // From the hip to the foot, each the parent of the next. The foot is the joint that lies flat
  // with the ground (an ankle or a fetlock), the tip of a point foot, or the `detached_foot`. A leg
  // without a knee has two, or only its hip if its skin shows where it ends.
  std::vector<std::string> joints;
  // The joint under the foot about which the toes bend.
  std::string toe;
  // A joint outside the leg's chain, often a child of the root, that carries the foot's skin.
  std::string detached_foot;
  // Joints in or beside the chain that share a bone's twist and never bend.
  std::vector<std::string> twist_joints;
  std::optional<FootKind> foot_kind;
  // The way that the leg's first bending joint points.
  std::optional<Vec3> knee_direction;
  // The leg is one bone, the first of two `joints`, which points and scales to span to the second:
  // a foot that need not hang from it.
  bool stretchy = false;
  std::optional<float> step_weight;  // A factor on its need to step, in reactive stepping.
  // Added turns, keyed by the step's phase: 0 as it lifts, 1 as it lands and 2 as it lifts again.
  std::vector<TurnTrack> step_clip;
};

// Joints from the base to the tip, each under the one before.
struct ChainSpec {
  std::vector<std::string> joints;
};

struct GazeSpec {
  std::optional<float> range_legs;
  std::optional<float> field_of_view_deg;  // The whole width of what it notices, about its forward.
  std::optional<float> max_yaw_deg;        // The head's cone.
  std::optional<float> max_pitch_deg;
  std::optional<float> max_speed_deg_per_s;
  std::optional<float> attention_s;     // The mean time between two choices of target.
  std::optional<float> lean_legs;       // How far the head shifts towards its target.
  std::optional<float> shoulder_share;  // The share of that which the shoulders follow.
  std::optional<float> eye_cone_deg;    // How far the eyes turn in the head.
  // The width and height of the box in front in which an idle gaze wanders. Zero holds it still.
  std::optional<float> idle_width_legs;
  std::optional<float> idle_height_legs;
};

// How the bones of ears or tails swing.
struct SpringSpec {
  std::optional<float> weight;     // 0 makes them rigid.
  std::optional<float> stiffness;  // A factor on the frequency that the creature's size gives.
  std::optional<float> damping;    // 1 is the least that does not overshoot.
};

// Angles are from the rest pose, and right-handed about `axis`.
struct HingeSpec {
  Vec3 axis = Vec3::Zero();
  float min_deg = 0;
  float max_deg = 0;
};

// How one bone answers the full-body solver. A limit is on its turn from rest, against its parent.
struct BoneSpec {
  std::string joint;
  std::optional<float> stiffness;  // From 0 to 1, at which the solver does not turn it.
  std::optional<HingeSpec> hinge;  // Excludes the next two.
  std::optional<float> cone_deg;   // How far the bone swings,
  std::optional<float> twist_deg;  // and how far it turns about itself, either way.
};

// Becomes a control of this name.
struct EffectorSpec {
  std::string name;
  std::string joint;
  int pull_depth = 0;  // How many bones above the joint it turns. Zero pulls the whole body.
};

struct FullBodySpec {
  std::optional<int> passes;             // 2, or 1 without the short pull, or 0 without the solver.
  std::optional<int> iterations;         // Of each pass.
  std::optional<float> thigh_stiffness;  // In the first pass.
  std::vector<BoneSpec> bones;
  std::vector<EffectorSpec> effectors;
};

// A chain that FABRIK bends to a target. It becomes a control of this name.
struct ReachSpec {
  std::string name;
  std::vector<std::string> joints;  // From the base, which stays, to the one that reaches.
  std::optional<int> iterations;
  // The last joint's turn from rest while the control has no rotation: about the root's X, then its
  // Y, then its Z. Without either, it goes on from the bone before.
  std::optional<Vec3> end_rotation_deg;
};

// Hands that rest on nearby walls.
struct TouchSpec {
  std::optional<bool> enabled;      // The default of each arm's channel.
  std::optional<float> trail_legs;  // How far the probe's origin trails a body on the move.
};

// A number that callers set by name, for constraints to read.
struct ChannelSpec {
  std::string name;
  float min = 0;
  float max = 0;
  float default_value = 0;
};

enum class ConstraintKind {
  kAim,    // Points `axis` at the source joint. Without one, what points at it at rest.
  kCopy,   // Takes the source joint's turn from rest, in the root's frame.
  kDrive,  // Adds a turn about `axis` of clamp(gain * value + offset_deg, min_deg, max_deg).
  // Holds the source's turn about `axis` between min_deg and max_deg, and takes the excess.
  kOverflow,
};

// A rule that turns `joint`, once all else is posed. Rules run after those that they depend on.
struct ConstraintSpec {
  std::string name;
  ConstraintKind kind = ConstraintKind::kAim;
  std::string joint;
  std::string source;  // A joint.
  std::optional<float> weight;
  std::optional<Vec3> axis;
  // A drive's value is `channel`, or else the source's turn against its parent about `source_axis`,
  // in degrees.
  std::string channel;
  std::optional<Vec3> source_axis;  // The same as `axis` if absent.
  std::optional<float> gain;
  std::optional<float> offset_deg;
  std::optional<float> min_deg;
  std::optional<float> max_deg;
};

struct ControlsSpec {
  std::optional<float> pole_distance_legs;  // From the knee or the elbow.
  std::vector<ChannelSpec> channels;
  std::vector<ConstraintSpec> constraints;
};

enum class BodyPart { kLegs, kArms, kSpine, kNeck, kHead, kEyes, kEars, kTails };

struct RigSpec {
  std::optional<Vec3> up;
  std::optional<Vec3> forward;
  // The joint that carries the trunk, usually the pelvis. Legs that do not hang under it follow it.
  std::string body;
  // From the body towards the shoulders, without either the body or the neck.
  std::vector<std::string> spine;
  // From the shoulders towards the head, without the head.
  std::vector<std::string> neck;
  std::string head;
  std::vector<std::string> eyes;
  // Auto-rigging lists them from front to back, left before right.
  std::vector<LegSpec> legs;
  // Each is shoulder, elbow and perhaps a wrist. Wings count.
  std::vector<ChainSpec> arms;
  std::vector<ChainSpec> ears;
  std::vector<ChainSpec> tails;
  // Parts that auto-rigging must not look for.
  std::vector<BodyPart> omit;
  GaitSpec gait;
  GazeSpec gaze;
  SpringSpec ear_springs;
  SpringSpec tail_springs;
  FullBodySpec full_body;
  std::vector<ReachSpec> reaches;
  TouchSpec touch;
  ControlsSpec controls;
  PhysicsSpec physics;
  SteppingSpec stepping;
  LayersSpec layers;
  // Never filled in, so that a printed spec still fits a model of another size or skin.
  std::vector<HitboxSpec> hitboxes;
};

}  // namespace footfall
