// Poses for the caller. Each is a `CreaturePose` or a `Pose`, in the core's convention.
#pragma once

#include <optional>
#include <span>

#include "core/capi/structs.h"

namespace footfall::capi {

FootfallPose DescribePose(const auto& pose, Convention convention, int32_t first_joint = 0) {
  return {.gait = static_cast<FootfallGait>(pose.gait),
          .creature = pose.id,
          .rig_id = pose.rig->id,
          .root = ToC(FromCore(convention, pose.root)),
          .scale = pose.scale,
          .first_joint = first_joint,
          .joint_count = pose.rig->skeleton.size(),
          .planted_legs = pose.planted_legs,
          .missed_by_m = pose.missed_by_m * UnitsPerMetre(convention),
          .cut = pose.cut};
}

// Fills in the poses of a FootfallTick or a FootfallFrame.
void ListPoses(const auto& poses, Convention convention, OutputList<FootfallPose>& list,
               auto& out) {
  out.joint_count = 0;
  out.pose_count = static_cast<int32_t>(poses.size());
  out.poses = list.Fill(out.pose_size, poses, [&](const auto& pose) {
    const FootfallPose described = DescribePose(pose, convention, out.joint_count);
    out.joint_count += described.joint_count;
    return described;
  });
}

absl::Status NotPosed(CreatureId id);

// One pose's joints after another's. For only those of `id`, the poses must be ordered by id.
template <typename AnyPose>
absl::Status CopyPoses(std::span<const AnyPose> poses, std::optional<CreatureId> id,
                       Convention convention, FootfallTransform* local, int32_t capacity);

}  // namespace footfall::capi
