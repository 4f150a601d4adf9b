#include <cstddef>

#include "core/world/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

void WriteJoints(Posing& posing) {
  const Frame root = {NoTurn(), {0, 0, 0}};
  for (size_t bone = 0; bone < posing.figure->outputs.size(); ++bone) {
    const BoneOutput& output = posing.figure->outputs[bone];
    const Frame& parent = output.parent == kNoBone ? root : posing.model[output.parent];
    const Quat into_parent = Inverse(parent.rotation);
    FrameRows& joint = posing.block->joints[output.joint];
    const Quat turn = into_parent * posing.model[bone].rotation;
    Store(Normalized(Splat(output.before) * turn * Splat(output.after)), joint.rotation,
          posing.first);
    if (!output.translates) continue;
    const Vec3 offset =
        into_parent * (posing.model[bone].position - parent.position) - Splat(output.origin);
    const auto& [x, y, z] = output.to_local;
    Store(Vec3{Dot(Splat(x), offset), Dot(Splat(y), offset), Dot(Splat(z), offset)}, joint.position,
          posing.first);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
