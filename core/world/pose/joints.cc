#include "core/world/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

Frame AgainstParent(int bone, int parent, const Posing& posing) {
  const Frame& own = posing.model[bone];
  const Quat into_parent = Inverse(posing.model[parent].rotation);
  return {into_parent * own.rotation, into_parent * (own.position - posing.model[parent].position)};
}

void WriteJoint(const BoneOutput& output, const Frame& local, Posing& posing) {
  FrameRows& joint = posing.block->joints[output.joint];
  const Quat turn = Reframed(Splat(output.into_parent), Normalized(local.rotation));
  Store(turn * Splat(output.rest), joint.rotation, posing.first);
  if (!output.translates) return;
  const Vec3 offset = local.position - Splat(output.origin);
  const auto& [x, y, z] = output.to_local;
  Store(Vec3{Dot(Splat(x), offset), Dot(Splat(y), offset), Dot(Splat(z), offset)}, joint.position,
        posing.first);
}

}  // namespace

void WriteJoints(Posing& posing) {
  for (int bone = 0; bone < posing.figure->size(); ++bone) {
    const BoneOutput& output = posing.figure->outputs[bone];
    if (output.parent == posing.figure->carriers[bone]) {
      WriteJoint(output, posing.local[bone], posing);
    } else if (output.parent == kNoBone) {
      WriteJoint(output, posing.model[bone], posing);
    } else {
      WriteJoint(output, AgainstParent(bone, output.parent, posing), posing);
    }
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
