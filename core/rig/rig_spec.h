// What a skeleton's joints are for, and how they behave. Every field is optional: an empty or
// absent one is filled in by auto-rigging. Joints go by name. Lengths are in legs, so that one
// spec fits any size, and directions are in the skeleton's own space.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/math/types.h"

namespace footfall {

inline constexpr int kMaxLegs = 16;
inline constexpr int kMaxChains = 32;      // Of each kind: arms, ears and tails.
inline constexpr int kMaxLegSegments = 5;  // Bones that bend, between the hip and the foot.

enum class FootKind {
  kPlantigrade,  // A sole that lands on its heel: people, bears.
  kDigitigrade,  // A paw, hoof or claw that lands flat and curls in the air.
  kPoint,        // No foot: the last bone's tip is the contact, as on a spider.
};

struct LegSpec {
  // From the hip to the foot, each the parent of the next: at least three. The foot is the joint
  // that lies flat with the ground (an ankle or a fetlock), or the tip of a point foot.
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
};

// Joints from the base to the tip, each under the one before.
struct ChainSpec {
  std::vector<std::string> joints;
};

// Factors on what the leg's length and the Froude number give. Each defaults to 1.
struct GaitSpec {
  std::optional<float> stride;
  std::optional<float> lift;
  std::optional<float> bob;
  std::optional<float> arm_swing;
  // The roll at which the foot's pivot passes from the ball to the tip of the toe.
  std::optional<float> toe_break_deg;
};

struct GazeSpec {
  std::optional<float> range_legs;
  std::optional<float> max_yaw_deg;
  std::optional<float> max_pitch_deg;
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
  // Each is shoulder, elbow and wrist. Wings count.
  std::vector<ChainSpec> arms;
  std::vector<ChainSpec> ears;
  std::vector<ChainSpec> tails;
  // Parts that auto-rigging must not look for.
  std::vector<BodyPart> omit;
  GaitSpec gait;
  GazeSpec gaze;
};

}  // namespace footfall
