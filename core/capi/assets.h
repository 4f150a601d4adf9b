// What the handles of rigs, clips and grounds stand for. None of them changes once it is made.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/capi/handles.h"
#include "core/capi/structs.h"

namespace footfall::capi {

using Clips = std::vector<std::shared_ptr<const Clip>>;

struct RigObject : Object {
  static constexpr char kKind[] = "rig";

  RigObject(std::shared_ptr<const Rig> built, Convention its_convention, Clips its_clips);

  const Convention convention;
  const std::shared_ptr<const Rig> core_rig;
  const std::shared_ptr<const Rig> rig;  // In `convention`.
  const Clips clips;                     // Of its creature file.
  const std::vector<int> parents_first;

  // What the caller is given pointers into.
  const std::string spec_json;
  std::vector<std::vector<FootfallVec3>> skin_points;  // Of each joint.
  std::vector<std::vector<int32_t>> leg_joints;
};

struct ClipObject : Object {
  static constexpr char kKind[] = "clip";

  ClipObject(std::shared_ptr<const Clip> its_clip, Convention its_convention);

  const std::shared_ptr<const Clip> clip;
  const Convention convention;
  std::vector<FootfallMarker> markers;
};

struct GroundObject : Object {
  static constexpr char kKind[] = "ground";

  GroundObject(std::shared_ptr<const Ground> its_ground, Convention its_convention)
      : Object(kKind), ground(std::move(its_ground)), convention(its_convention) {}

  const std::shared_ptr<const Ground> ground;
  const Convention convention;
};

enum class SkinPoints : uint8_t { kRead, kSkipped };

absl::StatusOr<Skeleton> ReadSkeleton(const FootfallJoint* joints, int32_t count, SkinPoints skin);

// Appends the clips that the handles stand for.
absl::Status FindClips(const FootfallClip* handles, int32_t count, int most, Clips& clips);

}  // namespace footfall::capi
