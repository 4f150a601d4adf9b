#include "core/world/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

Frame AgainstParentInFile(int bone, const Posing& posing) {
  const int parent = posing.figure->outputs[bone].parent;
  if (parent == posing.figure->carriers[bone]) return posing.local[bone];
  const Frame& own = posing.model[bone];
  if (parent == kNoBone) return own;
  const Quat into_parent = Inverse(posing.model[parent].rotation);
  return {into_parent * own.rotation, into_parent * (own.position - posing.model[parent].position)};
}

}  // namespace

void WriteJoints(Posing& posing) {
  for (int bone = 0; bone < posing.figure->size(); ++bone) {
    const BoneOutput& output = posing.figure->outputs[bone];
    const Frame local = AgainstParentInFile(bone, posing);
    FrameRows& joint = posing.block->joints[output.joint];
    const Quat turn = Reframed(Splat(output.into_parent), Normalized(local.rotation));
    Store(turn * Splat(output.rest), joint.rotation, posing.first);
    if (!output.translates) continue;
    const Vec3 offset = local.position - Splat(output.origin);
    const auto& [x, y, z] = output.to_local;
    Store(Vec3{Dot(Splat(x), offset), Dot(Splat(y), offset), Dot(Splat(z), offset)}, joint.position,
          posing.first);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
