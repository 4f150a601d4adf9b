#include "client/cli/scene/rig_variants.h"

#include <cmath>
#include <utility>

#include "core/math/random.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr float kMostReshaping = 0.15f;

// Along the skeleton's own axes. The joints keep their turns and scales.
Skeleton Stretched(Skeleton skeleton, const Vec3& factors) {
  const std::vector<Affine> model = RestModel(skeleton);
  const auto stretch_in = [&](int joint) -> Mat3 {
    const Mat3 axes = joint == kNoJoint ? Mat3::Identity() : Mat3(model[joint].linear());
    return axes.inverse() * factors.asDiagonal() * axes;
  };
  for (int i = 0; i < skeleton.size(); ++i) {
    Joint& joint = skeleton.joints[i];
    joint.rest_local.translation = stretch_in(joint.parent) * joint.rest_local.translation;
    const Mat3 stretch = stretch_in(i);
    for (Vec3& point : joint.skin_local) point = stretch * point;
  }
  return skeleton;
}

}  // namespace

absl::StatusOr<std::vector<std::shared_ptr<const Rig>>> BuildVariants(const Skeleton& skeleton,
                                                                      int count,
                                                                      const RigSpec& spec) {
  std::vector<std::shared_ptr<const Rig>> rigs;
  for (int variant = 0; variant < count; ++variant) {
    const auto factor = [&](int axis) {
      return std::lerp(1 - kMostReshaping, 1 + kMostReshaping, RandomShare(variant, axis));
    };
    const Vec3 factors(factor(0), factor(1), factor(2));
    FOOTFALL_ASSIGN_OR_RETURN(
        Rig rig, BuildRig(variant == 0 ? skeleton : Stretched(skeleton, factors), spec));
    rigs.push_back(std::make_shared<const Rig>(std::move(rig)));
  }
  return rigs;
}

}  // namespace footfall
