// footfall_binding_*
#include "core/binding/pose_binding.h"
#include "core/capi/assets.h"
#include "core/compiler.h"

namespace footfall::capi {
namespace {

struct BindingObject : Object {
  static constexpr char kKind[] = "binding";

  explicit BindingObject(PoseBinding its_binding)
      : Object(kKind), binding(std::move(its_binding)) {}

  const PoseBinding binding;
};

}  // namespace

extern "C" {

FootfallStatus footfall_binding_create(FootfallRig rig, const FootfallJoint* joints,
                                       int32_t joint_count, FootfallBinding* binding) {
  return With<RigObject>(rig, [&](const RigObject& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const Skeleton other,
                              ReadSkeleton(joints, joint_count, SkinPoints::kSkipped));
    FOOTFALL_ASSIGN_OR_RETURN(PoseBinding bound, PoseBinding::Create(*object.rig, other));
    return Create("binding", std::make_unique<BindingObject>(std::move(bound)), binding);
  });
}

FootfallStatus footfall_binding_apply(FootfallBinding binding, const FootfallTransform* pose,
                                      int32_t pose_count, FootfallTransform* bound,
                                      int32_t capacity) {
  return With<BindingObject>(binding, [&](const BindingObject& object) {
    const size_t rig_joints = object.binding.matches().size();
    FOOTFALL_RETURN_IF_ERROR(CheckRoom("pose", pose, pose_count, rig_joints));
    FOOTFALL_RETURN_IF_ERROR(CheckRoom("bound", bound, capacity, object.binding.joint_count()));
    FOOTFALL_RETURN_IF_ERROR(CheckFinite("pose", {pose, rig_joints}));
    const size_t bound_joints = object.binding.joint_count();
    Transform* const both = FOOTFALL_ON_STACK(Transform, rig_joints + bound_joints);
    const std::span from(both, rig_joints);
    const std::span to(both + rig_joints, bound_joints);
    for (size_t j = 0; j < rig_joints; ++j) from[j] = FromC(pose[j]);
    object.binding.Apply(from, to);
    for (size_t j = 0; j < to.size(); ++j) bound[j] = ToC(to[j]);
    return absl::OkStatus();
  });
}

FootfallStatus footfall_binding_get_joint(FootfallBinding binding, int32_t rig_joint,
                                          int32_t* joint) {
  return With<BindingObject>(binding, [&](const BindingObject& object) {
    FOOTFALL_RETURN_IF_ERROR(CheckIndex("rig_joint", rig_joint, object.binding.matches().size()));
    FOOTFALL_RETURN_IF_ERROR(CheckGiven("joint", joint));
    *joint = object.binding.matches()[rig_joint];
    return absl::OkStatus();
  });
}

FootfallStatus footfall_binding_destroy(FootfallBinding binding) {
  return Destroy<BindingObject>(binding);
}

}  // extern "C"
}  // namespace footfall::capi
