// A skeleton and its spec, checked once and built into the form that a tick reads.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/rig/controls.h"
#include "core/rig/hitbox.h"
#include "core/rig/spec/rig_spec.h"
#include "core/skeleton/skeleton.h"

namespace footfall {

struct Anatomy;

// Which parts of a joint's local transform a pose may change from `Rig::rest_pose`.
struct JointMotion {
  bool rotates = false;
  bool translates = false;
  bool idles = false;  // It keeps its rest pose until a caller moves it.
};

// Where a foot meets the ground, in the root's frame with the rig at rest.
struct SoleOutline {
  int foot_joint = kNoJoint;  // The joint that step events name.
  int toe_joint = kNoJoint;   // Carries `toe`: the foot joint if the toes do not bend.
  Vec3 heel = Vec3::Zero();
  Vec3 ball = Vec3::Zero();
  Vec3 toe = Vec3::Zero();
  float half_width = 0;
};

// Lengths are in the skeleton's units, which a creature's scale turns into metres.
struct Rig {
  uint64_t id = 0;    // The hash of the skeleton and the full spec.
  Skeleton skeleton;  // As given.
  RigSpec spec;       // With every field filled in.
  std::vector<std::string> doubts;

  // The skeleton's rest pose with its top joints turned and moved, so that it stands on the
  // root's origin with +Y up and +Z forward. Poses replace these translations and rotations.
  std::vector<Transform> rest_pose;
  std::vector<JointMotion> motion;
  std::vector<int> scaled_joints;  // Those whose scale a pose changes too.
  std::vector<SoleOutline> soles;  // One per leg of the spec.
  std::vector<Hitbox> hitboxes;    // Ordered by joint.
  float height = 0;                // From the floor to the highest joint.
  float leg_length = 0;            // Mean over the legs; without legs, half of the longest extent.

  std::vector<Control> controls;
  std::vector<Channel> channels;

  std::shared_ptr<const Anatomy> anatomy;  // For the simulation alone.
};

// Errors name the field: legs[1].joints[2]: no joint "Foot.l"; did you mean "Foot.L"?
absl::StatusOr<Rig> BuildRig(const Skeleton& skeleton, const RigSpec& spec);

}  // namespace footfall
