#include "core/codec/encoding/rig_plan.h"

#include <algorithm>

#include "core/math/plain.h"
#include "core/math/sort.h"
#include "core/rig/rig.h"

namespace footfall::codec {
namespace {

JointPlan ShapeOf(const Rig& rig, int joint) {
  const Transform& rest = rig.rest_pose[joint];
  const Joint& source = rig.skeleton.joints[joint];
  const Vec3 signs = rest.scale.cwiseSign();
  Eigen::AlignedBox3f skin(Vec3::Zero());
  for (const Vec3& point : source.skin_local) skin.extend(point);
  return {.joint = joint,
          .parent = source.parent == kNoJoint ? kNone : source.parent,
          .rest_rotation = Plain(rest.rotation),
          .rest_translation = Plain(rest.translation),
          .rest_scale = Plain(rest.scale),
          .mirror = Plain(Vec3(signs * signs.prod())),
          .skin_corner = Plain(skin.min()),
          .skin_size = Plain(Vec3(skin.sizes()))};
}

}  // namespace

RigPlan::RigPlan(const Rig& rig) {
  const auto add_track = [this](int idler) {
    idler_of_track.push_back(idler);
    return static_cast<int>(idler_of_track.size()) - 1;
  };
  add_track(kNone);  // The root's.
  std::vector<JointPlan> by_joint;
  for (int joint = 0; joint < rig.skeleton.size(); ++joint) {
    JointPlan& plan = by_joint.emplace_back(ShapeOf(rig, joint));
    const JointMotion motion = rig.motion[joint];
    if (motion.idles) {
      plan.idler = static_cast<int>(idle_joints.size());
      idle_joints.push_back(joint);
    }
    if (motion.rotates) plan.rotation_track = add_track(plan.idler);
    if (motion.translates) plan.translation_track = add_track(plan.idler);
  }
  for (int rows = rig.skeleton.size(); const int joint : rig.scaled_joints) {
    by_joint[joint].scale_track = add_track(kNone);
    by_joint[joint].scale_rows = rows++;
  }
  std::vector<int> depths(by_joint.size());
  for (const int joint : ParentsFirst(rig.skeleton)) {
    const JointPlan& plan = joints.emplace_back(by_joint[joint]);
    if (plan.parent != kNone) depths[joint] = depths[plan.parent] + 1;
  }
  StableSort(joints, {}, [&](const JointPlan& plan) { return depths[plan.joint]; });
}

}  // namespace footfall::codec
