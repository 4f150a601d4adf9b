#include "core/rig/build/map_joints.h"

#include "core/math/plain.h"

namespace footfall {

JointMap MapJoints(const Rest& rest, const PoseRig& pose_rig) {
  const std::vector<Joint>& joints = rest.skeleton->joints;
  std::vector<int> bone_of(joints.size());
  for (int bone = 0; bone < pose_rig.size(); ++bone) bone_of[pose_rig.outputs[bone].joint] = bone;

  JointMap map = {.between = std::vector<bool>(joints.size())};
  for (const int joint : ParentsFirst(*rest.skeleton)) {
    const BoneOutput& output = pose_rig.outputs[bone_of[joint]];
    const Quat into_parent = ToEigen(output.into_parent);
    JointMap::Entry entry = {.joint = joint,
                             .bone = bone_of[joint],
                             .before = into_parent.conjugate(),
                             .after = ToEigen(output.rest).conjugate() * into_parent};
    if (const int parent = joints[joint].parent; parent != kNoJoint) {
      entry.parent_bone = bone_of[parent];
      entry.to_offset.linear() = rest.model[parent].linear();
    } else {  // The rig has stood it up.
      entry.before = rest.from_skeleton;
      entry.to_offset.linear() = rest.from_skeleton.toRotationMatrix();
      entry.to_offset.translation() =
          rest.position(joint) - rest.from_skeleton * joints[joint].rest_local.translation;
    }
    map.entries.push_back(entry);
  }
  for (auto entry = map.entries.rbegin(); entry != map.entries.rend(); ++entry) {
    const bool moves = entry->bone < pose_rig.legs_end || map.between[entry->bone];
    if (moves && entry->parent_bone >= pose_rig.legs_end) map.between[entry->parent_bone] = true;
  }
  return map;
}

}  // namespace footfall
