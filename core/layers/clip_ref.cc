#include "core/layers/clip_ref.h"

#include <algorithm>

#include "core/rig/anatomy.h"

namespace footfall {

void BoneMask::Assign(const JointMask& mask, const Rig& rig) {
  const PoseRig& pose_rig = rig.anatomy->pose_rig;
  const bool all = mask.joints.empty();
  joints.assign(pose_rig.size(), 0);
  for (int bone = 0; bone < pose_rig.size(); ++bone) {
    const int joint = pose_rig.outputs[bone].joint;
    const std::string& name = rig.skeleton.joints[joint].name;
    const int carrier = pose_rig.carriers[bone];
    const bool hip = std::ranges::any_of(
        pose_rig.legs, [&](const LegRig& leg) { return leg.segments[0] == bone; });
    const bool inherited = carrier == kNoBone ? all : Has(carrier, rig) && (all || !hip);
    joints[joint] = static_cast<char>((inherited || std::ranges::count(mask.joints, name) > 0) &&
                                      std::ranges::count(mask.except, name) == 0);
  }
}

bool BoneMask::Has(int bone, const Rig& rig) const {
  return joints[rig.anatomy->pose_rig.outputs[bone].joint] != 0;
}

}  // namespace footfall
