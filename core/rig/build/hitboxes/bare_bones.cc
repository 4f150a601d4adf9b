#include "core/rig/build/hitboxes/bare_bones.h"

#include <algorithm>

#include "core/rig/build/hitboxes/fit_capsule.h"

namespace footfall {
namespace {

// Radii, in legs.
struct Girths {
  float trunk, neck, head, thigh, foot, arm, tail;
};
constexpr Girths kPersonGirths = {0.16f, 0.07f, 0.12f, 0.09f, 0.05f, 0.055f, 0.06f};
constexpr Girths kDogGirths = {0.22f, 0.14f, 0.13f, 0.09f, 0.045f, 0.05f, 0.045f};
constexpr Girths kSpiderGirths = {0.14f, 0.08f, 0.1f, 0.04f, 0.025f, 0.04f, 0.06f};
constexpr Girths kSnakeGirths = {0.05f, 0.05f, 0.06f, 0, 0, 0.03f, 0.04f};

// Of a bone that is no named part, such as a finger, against its length.
constexpr float kMinorBoneRadiusShare = 0.3f;

const Girths& GirthsFor(size_t legs) {
  if (legs == 0) return kSnakeGirths;
  if (legs <= 2) return kPersonGirths;
  return legs <= 4 ? kDogGirths : kSpiderGirths;
}

// Zero for a joint that is no named part.
std::vector<float> PartRadiiLegs(int joints, const Parts& parts, const Girths& girths) {
  std::vector<float> radii(joints);
  const auto taper = [&](const std::vector<int>& chain, float first, float last) {
    const float step = (last - first) / std::max(static_cast<float>(chain.size()) - 1, 1.0f);
    for (size_t i = 0; i < chain.size(); ++i)
      radii[chain[i]] = first + step * static_cast<float>(i);
  };
  for (const LegParts& leg : parts.legs) taper(leg.joints, girths.thigh, girths.foot);
  for (const std::vector<int>& arm : parts.arms) taper(arm, girths.arm, 0.75f * girths.arm);
  for (const std::vector<int>& tail : parts.tails) taper(tail, girths.tail, 0.5f * girths.tail);
  taper(parts.spine, girths.trunk, girths.trunk);
  taper(parts.neck, girths.neck, girths.neck);
  radii[parts.body] = girths.trunk;
  if (parts.head != kNoJoint) radii[parts.head] = girths.head;
  return radii;
}

// The joint and its children.
std::vector<Vec3> BoneEnds(const Rest& rest, int joint) {
  std::vector<Vec3> ends = {rest.position(joint)};
  for (int child = 0; child < rest.skeleton->size(); ++child) {
    if (rest.skeleton->joints[child].parent == joint) ends.push_back(rest.position(child));
  }
  return ends;
}

bool HangsFromAPart(const Skeleton& skeleton, int joint, const std::vector<float>& radii) {
  while (joint != kNoJoint && radii[joint] == 0) joint = skeleton.joints[joint].parent;
  return joint != kNoJoint;
}

// A head's joint is at the base of the skull, which goes on from the neck.
Hitbox Skull(const Rest& rest, int head, float radius) {
  const int neck = rest.skeleton->joints[head].parent;
  const Vec3 base = rest.position(head);
  const Vec3 onwards = (base - rest.position(neck == kNoJoint ? head : neck)).normalized();
  return {head, base + 0.5f * radius * onwards, base + radius * onwards, radius};
}

}  // namespace

std::vector<std::optional<Hitbox>> CapsulesForBareBones(const Rest& rest, const Parts& parts,
                                                        float leg_length) {
  const Girths& girths = GirthsFor(parts.legs.size());
  const std::vector<float> radii = PartRadiiLegs(rest.skeleton->size(), parts, girths);
  std::vector<std::optional<Hitbox>> capsules(radii.size());
  for (int joint = 0; joint < rest.skeleton->size(); ++joint) {
    const std::vector<Vec3> ends = BoneEnds(rest, joint);
    const bool named = radii[joint] > 0;
    if (!named && (ends.size() == 1 || !HangsFromAPart(*rest.skeleton, joint, radii))) continue;
    Hitbox capsule = FitCapsule(ends);
    const float length = (capsule.end - capsule.start).norm();
    const float radius = named ? radii[joint] * leg_length
                               : std::min(kMinorBoneRadiusShare * length, girths.arm * leg_length);
    if (radius == 0) continue;
    capsule.radius = std::max(capsule.radius, radius);
    capsules[joint] = joint == parts.head && length < radius ? Skull(rest, joint, radius) : capsule;
  }
  return capsules;
}

}  // namespace footfall
