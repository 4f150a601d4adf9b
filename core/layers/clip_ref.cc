#include "core/layers/clip_ref.h"

#include <algorithm>

#include "core/rig/anatomy.h"

namespace footfall {

void BoneMask::Assign(const JointMask& mask, const Rig& rig) {
  const Figure& figure = rig.anatomy->figure;
  const bool all = mask.joints.empty();
  joints.assign(figure.size(), 0);
  for (int bone = 0; bone < figure.size(); ++bone) {
    const int joint = figure.outputs[bone].joint;
    const std::string& name = rig.skeleton.joints[joint].name;
    const int carrier = figure.carriers[bone];
    const bool hip = std::ranges::any_of(
        figure.legs, [&](const LegFigure& leg) { return leg.segments[0] == bone; });
    const bool inherited = carrier == kNoBone ? all : Has(carrier, rig) && (all || !hip);
    joints[joint] = static_cast<char>((inherited || std::ranges::count(mask.joints, name) > 0) &&
                                      std::ranges::count(mask.except, name) == 0);
  }
}

bool BoneMask::Has(int bone, const Rig& rig) const {
  return joints[rig.anatomy->figure.outputs[bone].joint] != 0;
}

}  // namespace footfall
