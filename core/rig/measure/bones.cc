#include "core/rig/measure/bones.h"

#include <algorithm>

#include "core/math/plain.h"

namespace footfall {

Quat RotationIn(const Mat3& linear) {
  Mat3 axes = linear.colwise().normalized();
  if (axes.determinant() < 0) axes = -axes;
  for (int i = 0; i < 8; ++i) axes = (axes + axes.inverse().transpose().eval()) / 2;
  return Quat(axes).normalized();
}

int Bones::Above(int joint) const {
  do {
    joint = rest_.skeleton->joints[joint].parent;
  } while (joint != kNoJoint && bone_of_[joint] == kNoBone);
  return joint == kNoJoint ? kNoBone : bone_of_[joint];
}

int Bones::AddToTrunk(int joint) {
  if (Of(joint) != kNoBone) return Of(joint);
  const int carrier = std::max(Above(joint), 0);
  const int bone = Add(joint, carrier);
  figure_.trunk_carriers.push_back(carrier);
  figure_.trunk_offsets.push_back(
      Plain(Vec3(rest_.position(joint) - ToEigen(figure_.rest_positions[carrier]))));
  return bone;
}

int Bones::Add(int joint, int carrier) {
  if (Of(joint) != kNoBone) return Of(joint);
  bone_of_[joint] = static_cast<int>(carriers_.size());
  carriers_.push_back(carrier);
  figure_.rest_positions.push_back(Plain(rest_.position(joint)));
  figure_.outputs.push_back({.joint = joint});
  return Of(joint);
}

void Bones::MapToJoints() {
  for (size_t bone = 0; bone < carriers_.size(); ++bone) {
    BoneOutput& output = figure_.outputs[bone];
    const int parent = rest_.skeleton->joints[output.joint].parent;
    const Affine space = parent == kNoJoint ? Affine::Identity() : rest_.model[parent];
    const Quat axes = RotationIn(space.linear());
    output.parent = Above(output.joint);
    output.before = Plain(axes.conjugate());
    output.after = Plain(axes * rest_.local[output.joint].rotation);
    output.translates = bone == 0 || output.parent != carriers_[bone];

    Vec3 origin = space.translation();
    if (output.parent != kNoBone) origin -= ToEigen(figure_.rest_positions[output.parent]);
    output.origin = Plain(origin);
    const Mat3 to_local = space.linear().inverse();
    for (int row = 0; row < 3; ++row) output.to_local[row] = Plain(Vec3(to_local.row(row)));
  }
}

}  // namespace footfall
