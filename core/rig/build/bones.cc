#include "core/rig/build/bones.h"

#include "core/math/plain.h"

namespace footfall {
namespace {

// The rotation in a map that also scales, and may mirror.
Quat RotationIn(const Mat3& linear) {
  Mat3 axes = linear.colwise().normalized();
  if (axes.determinant() < 0) axes = -axes;
  for (int i = 0; i < 8; ++i) axes = (axes + axes.inverse().transpose().eval()) / 2;
  return Quat(axes).normalized();
}

}  // namespace

int Bones::Above(int joint) const {
  do {
    joint = rest_.skeleton->joints[joint].parent;
  } while (joint != kNoJoint && bone_of_[joint] == kNoBone);
  return joint == kNoJoint ? kNoBone : bone_of_[joint];
}

int Bones::Add(int joint, int carrier) {
  if (Of(joint) != kNoBone) return Of(joint);
  Vec3 offset = rest_.position(joint);
  if (carrier != kNoBone) offset -= ToEigen(pose_rig_.rest_positions[carrier]);
  bone_of_[joint] = pose_rig_.size();
  pose_rig_.carriers.push_back(carrier);
  pose_rig_.offsets.push_back(Plain(offset));
  pose_rig_.rest_positions.push_back(Plain(rest_.position(joint)));
  pose_rig_.outputs.push_back({.joint = joint});
  return Of(joint);
}

void Bones::MapToJoints(int first) {
  for (int bone = first; bone < pose_rig_.size(); ++bone) {
    BoneOutput& output = pose_rig_.outputs[bone];
    const int parent = rest_.skeleton->joints[output.joint].parent;
    const Affine space = parent == kNoJoint ? Affine::Identity() : rest_.model[parent];

    output.parent = Above(output.joint);
    output.into_parent = Plain(RotationIn(space.linear()).conjugate());
    output.rest = Plain(rest_.local[output.joint].rotation);
    output.translates =
        bone == 0 || bone == pose_rig_.floor || output.parent != pose_rig_.carriers[bone];

    Vec3 origin = space.translation();
    if (output.parent != kNoBone) origin -= ToEigen(pose_rig_.rest_positions[output.parent]);
    output.origin = Plain(origin);
    const Mat3 to_local = space.linear().inverse();
    for (int row = 0; row < 3; ++row) output.to_local[row] = Plain(Vec3(to_local.row(row)));
  }
}

}  // namespace footfall
