#include "core/rig/build/hitboxes/skin_fit.h"

#include <algorithm>

#include "core/rig/build/hitboxes/fit_capsule.h"

namespace footfall {
namespace {

constexpr float kWidestSeamLegs = 1;  // A part that is farther off floats.
// Two points face each other if no other pairing is shorter by more than this factor.
constexpr float kFacingSlack = 1.5f;

using SkinByJoint = std::vector<std::vector<Vec3>>;

// The nearest joint with skin towards the body. A foot's is in its leg, wherever it hangs.
int NeighbourWithSkin(const Skeleton& skeleton, const Parts& parts, int joint) {
  const auto inwards = [&](int from) {
    for (const LegParts& leg : parts.legs) {
      if (from == leg.joints.back() && leg.joints.size() > 1) return leg.joints.rbegin()[1];
      if (from == leg.detached_foot) return leg.joints.back();
    }
    return skeleton.joints[from].parent;
  };
  for (int steps = 0; steps < skeleton.size(); ++steps) {
    joint = inwards(joint);
    if (joint == kNoJoint || !skeleton.joints[joint].skin_local.empty()) return joint;
  }
  return kNoJoint;
}

const Vec3& NearestOf(const std::vector<Vec3>& points, const Vec3& to) {
  return *std::ranges::min_element(points, {},
                                   [&](const Vec3& point) { return (point - to).squaredNorm(); });
}

bool CapsuleHolds(const Hitbox& capsule, const Vec3& point) {
  const Vec3 axis = capsule.end - capsule.start;
  const Vec3 offset = point - capsule.start;
  const float length2 = axis.squaredNorm();
  const float share = length2 > 0 ? std::clamp(offset.dot(axis) / length2, 0.0f, 1.0f) : 0;
  return (offset - share * axis).norm() <= capsule.radius;
}

// Halfway between the points that face each other, as the ends of a triangle's edge would.
std::vector<Vec3> SeamBetween(const std::vector<Vec3>& one, const std::vector<Vec3>& other,
                              float widest) {
  std::vector<Vec3> seam;
  const auto add_from = [&](const std::vector<Vec3>& own, const std::vector<Vec3>& across) {
    for (const Vec3& point : own) {
      const Vec3& facing = NearestOf(across, point);
      const float width = (facing - point).norm();
      if (width <= std::min(widest, kFacingSlack * (NearestOf(own, facing) - facing).norm())) {
        seam.emplace_back((point + facing) / 2);
      }
    }
  };
  add_from(one, other);
  add_from(other, one);
  return seam;
}

}  // namespace

std::vector<std::optional<Hitbox>> FitToSkin(const Rest& rest, const Parts& parts,
                                             float leg_length) {
  const int joints = rest.skeleton->size();
  SkinByJoint skins(joints);
  std::vector<std::optional<Hitbox>> capsules(joints);
  for (int joint = 0; joint < joints; ++joint) {
    skins[joint] = rest.Skin(joint);
    if (!skins[joint].empty()) capsules[joint] = FitCapsule(skins[joint]);
  }

  SkinByJoint with_seams = skins;
  for (int joint = 0; joint < joints; ++joint) {
    const int neighbour = NeighbourWithSkin(*rest.skeleton, parts, joint);
    if (skins[joint].empty() || neighbour == kNoJoint) continue;
    for (const Vec3& point :
         SeamBetween(skins[joint], skins[neighbour], kWidestSeamLegs * leg_length)) {
      const auto holds_it = [&](const auto& one) { return one && CapsuleHolds(*one, point); };
      if (std::ranges::any_of(capsules, holds_it)) continue;
      with_seams[joint].push_back(point);
      with_seams[neighbour].push_back(point);
    }
  }
  for (int joint = 0; joint < joints; ++joint) {
    if (with_seams[joint].size() > skins[joint].size()) {
      capsules[joint] = FitCapsule(with_seams[joint]);
    }
  }
  return capsules;
}

}  // namespace footfall
