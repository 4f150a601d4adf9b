#include "core/rig/build/springs.h"

#include <algorithm>
#include <cmath>

#include "core/math/plain.h"

namespace footfall {
namespace {

struct Suspension {
  float pendulums;  // Its frequency, over that of a pendulum of the chain's length.
  float limit_rad;  // Of the throw at the tip.
};
constexpr Suspension kEarSuspension = {2.0f, Radians(35)};
constexpr Suspension kTailSuspension = {2.3f, Radians(50)};

// The tip is slower than the base by this share, so that a swing travels along the chain.
constexpr float kTipSlowness = 0.35f;
constexpr float kShortestSpringLegs = 1e-3f;

// From a chain's last joint to the farthest skin or joint under it. With neither, straight on.
Vec3 LastTip(const Rest& rest, int joint) {
  std::vector<Vec3> points = rest.SkinUnder(joint);
  if (points.empty()) points = rest.JointsUnder(joint);
  const Vec3 base = rest.position(joint);
  const Vec3 tip = FarthestFrom(points, base);
  const int parent = rest.skeleton->joints[joint].parent;
  return tip != base || parent == kNoJoint ? tip - base : base - rest.position(parent);
}

// The spec's limits on a bone have the last word.
bool HasOwnLimit(const Joint& joint, const RigSpec& spec) {
  return std::ranges::any_of(spec.full_body.bones, [&](const BoneSpec& bone) {
    return bone.joint == joint.name && (bone.hinge || bone.cone_deg || bone.twist_deg);
  });
}

// A bone's throw grows along the chain, so that the chain curves, and its tip ends up by its mass.
void AddSpringChain(const std::vector<int>& bones, const Suspension& suspension,
                    const SpringSpec& spec, const Rest& rest, const PoseRig& pose_rig,
                    const BodyMetrics& body, std::vector<SpringLink>& links) {
  const float weight = spec.weight.value_or(0);
  if (weight == 0) return;
  const auto place = [&](size_t i) { return ToEigen(pose_rig.rest_positions[bones[i]]); };
  std::vector<Vec3> tips;
  float length = 0;
  for (size_t i = 0; i < bones.size(); ++i) {
    tips.push_back(i + 1 < bones.size() ? Vec3(place(i + 1) - place(i))
                                        : LastTip(rest, pose_rig.outputs[bones[i]].joint));
    length += tips.back().norm();
  }
  float reached = 0;
  for (size_t i = 0; i < bones.size(); ++i) {
    const float bone_length = tips[i].norm();
    if (bone_length < kShortestSpringLegs * body.leg_m) continue;
    const float along = (reached + bone_length / 2) / length;
    reached += bone_length;
    const float limit_rad = suspension.limit_rad * reached / length;
    links.push_back({.bone = bones[i],
                     .tip = Plain(tips[i]),
                     .rad_per_beat = suspension.pendulums * spec.stiffness.value_or(1) *
                                     std::sqrt(body.froude_height_m / length) *
                                     (1 - kTipSlowness * along),
                     .damping = spec.damping.value_or(1),
                     .give = 2 * along / (length * bone_length * limit_rad),
                     .limit_rad = limit_rad * weight});
  }
}

// The pose rig lists the bones of all tails together, each tail from its base.
std::vector<std::vector<int>> TailChains(const PoseRig& pose_rig) {
  std::vector<std::vector<int>> tails;
  for (const BendLink& link : pose_rig.tails) {
    if (link.along < link.share) tails.emplace_back();
    tails.back().push_back(link.bone);
  }
  return tails;
}

}  // namespace

std::vector<SpringLink> MeasureSprings(const Rest& rest, const PoseRig& pose_rig,
                                       const BodyMetrics& body, const RigSpec& spec) {
  std::vector<SpringLink> all;
  for (const std::vector<int>& ear : pose_rig.ears) {
    AddSpringChain(ear, kEarSuspension, spec.ear_springs, rest, pose_rig, body, all);
  }
  for (const std::vector<int>& tail : TailChains(pose_rig)) {
    AddSpringChain(tail, kTailSuspension, spec.tail_springs, rest, pose_rig, body, all);
  }

  // In the order of the bones, and one for each where chains share some.
  std::vector<SpringLink> links;
  std::vector<int> nearest_link(pose_rig.trunk_end, -1);
  for (int bone = 1; bone < pose_rig.trunk_end; ++bone) {
    const int above = nearest_link[bone] = nearest_link[pose_rig.carriers[bone]];
    const auto link = std::ranges::find(all, bone, &SpringLink::bone);
    if (link == all.end() ||
        HasOwnLimit(rest.skeleton->joints[pose_rig.outputs[bone].joint], spec)) {
      continue;
    }
    nearest_link[bone] = static_cast<int>(links.size());
    links.emplace_back(*link).above = above;
  }
  return links;
}

}  // namespace footfall
