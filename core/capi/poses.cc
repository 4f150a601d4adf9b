#include "core/capi/poses.h"

#include <algorithm>

#include "core/compiler.h"

namespace footfall::capi {
namespace {

const PoseView& JointsOf(const CreaturePose& pose) { return pose.joints; }
const Pose& JointsOf(const Pose& pose) { return pose; }
Vec3 ScaleOf(const CreaturePose& pose, int index) { return pose.joints.scale(index); }
Vec3 ScaleOf(const Pose& pose, int index) { return pose.scales[index]; }

// This is most of what a tick costs beyond the step, so each convention has a loop of its own.
template <Convention kTo>
FOOTFALL_FLATTEN FootfallTransform* CopyJoints(const auto& pose, FootfallTransform* local) {
  const auto& joints = JointsOf(pose);
  const std::span rest(pose.rig->rest_pose);
  for (int j = 0; j < std::ssize(rest); ++j) {
    local[j] =
        ToC(FromCore(kTo, Transform{joints.translation(j), joints.rotation(j), rest[j].scale}));
  }
  for (int i = 0; const int joint : pose.rig->scaled_joints) {
    local[joint].scale = ToC(ScaleFromCore(kTo, ScaleOf(pose, i++)));
  }
  return local + rest.size();
}

}  // namespace

absl::Status NotPosed(CreatureId id) {
  return absl::NotFoundError(absl::StrCat("creature: the last step posed no creature ", id));
}

template <typename AnyPose>
absl::Status CopyPoses(std::span<const AnyPose> poses, std::optional<CreatureId> id,
                       Convention convention, FootfallTransform* local, int32_t capacity) {
  if (id) {
    const auto found = std::ranges::lower_bound(poses, *id, {}, &AnyPose::id);
    if (found == poses.end() || found->id != *id) return NotPosed(*id);
    poses = {found, 1};
  }
  size_t joints = 0;
  for (const auto& pose : poses) joints += JointsOf(pose).joint_count();
  FOOTFALL_RETURN_IF_ERROR(CheckRoom("local", local, capacity, joints));
  using enum Convention;
  for (const auto& pose : poses) {
    local = convention == kGltf    ? CopyJoints<kGltf>(pose, local)
            : convention == kUnity ? CopyJoints<kUnity>(pose, local)
                                   : CopyJoints<kUnreal>(pose, local);
  }
  return absl::OkStatus();
}

template absl::Status CopyPoses(std::span<const CreaturePose>, std::optional<CreatureId>,
                                Convention, FootfallTransform*, int32_t);
template absl::Status CopyPoses(std::span<const Pose>, std::optional<CreatureId>, Convention,
                                FootfallTransform*, int32_t);

}  // namespace footfall::capi
