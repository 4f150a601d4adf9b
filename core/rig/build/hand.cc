#include "core/rig/build/hand.h"

#include <algorithm>
#include <cmath>

#include "core/math/plain.h"
#include "core/math/rotation.h"

namespace footfall {
namespace {

constexpr float kStraightFingerRad = Radians(25);
constexpr float kThumbRad = Radians(28);  // From the way that the hand points.
constexpr float kCurlRad = Radians(24);   // At each knuckle.

using Finger = std::vector<int>;  // From the knuckle to the tip.

// Each run of two or more joints that ends in a leaf and does not fork.
std::vector<Finger> FindFingers(const Skeleton& skeleton, int wrist) {
  std::vector<int> children(skeleton.joints.size());
  for (const Joint& joint : skeleton.joints) {
    if (joint.parent != kNoJoint) ++children[joint.parent];
  }
  std::vector<Finger> fingers;
  for (int tip = 0; tip < skeleton.size(); ++tip) {
    if (children[tip] > 0 || !IsUnder(skeleton, tip, wrist)) continue;
    Finger finger;
    for (int joint = tip; joint != wrist && children[joint] <= 1;
         joint = skeleton.joints[joint].parent) {
      finger.insert(finger.begin(), joint);
    }
    std::erase_if(finger, [&](int joint) { return skeleton.joints[joint].skin_local.empty(); });
    if (finger.size() > 3) finger.erase(finger.begin(), finger.end() - 3);  // The rest is palm.
    if (finger.size() > 1) fingers.push_back(finger);
  }
  return fingers;
}

}  // namespace

std::vector<ArmRig::Finger> RelaxHand(const Rest& rest, int wrist, const Bones& bones) {
  const auto bone = [&](int from, int to) -> Vec3 {
    return (rest.position(to) - rest.position(from)).normalized();
  };
  const auto way = [&](const Finger& finger) { return bone(finger.front(), finger.back()); };
  std::vector<Finger> fingers = FindFingers(*rest.skeleton, wrist);
  Vec3 pointing = Vec3::Zero();
  for (const Finger& finger : fingers) pointing += way(finger);
  pointing.normalize();
  std::erase_if(fingers, [&](const Finger& finger) {
    return AngleBetween(way(finger), pointing) > kThumbRad ||
           AngleBetween(bone(wrist, finger.front()), way(finger)) > kStraightFingerRad;
  });
  if (fingers.size() < 2) return {};

  // The knuckles lie along the hinge, and a palm faces down or inwards.
  Vec3 hinge = Vec3::Zero();
  for (const Finger& finger : fingers) {
    const Vec3 apart =
        Across(rest.position(finger.front()) - rest.position(fingers[0].front()), pointing);
    if (apart.norm() > hinge.norm()) hinge = apart;
  }
  hinge.normalize();
  const float palm = hinge.cross(pointing).dot(Vec3(rest.position(wrist).x() > 0 ? -1 : 1, -1, 0));
  if (std::abs(palm) < 0.5f) return {};

  std::vector<ArmRig::Finger> relaxed;
  for (const Finger& finger : fingers) {
    const Vec3 together = way(finger) + 2 * Across(way(finger), hinge);
    const Quat gathered = ShortestArc(way(finger), together.normalized());
    for (const int joint : finger) {
      Quat turn = About(hinge, palm > 0 ? kCurlRad : -kCurlRad);
      if (joint == finger.front()) turn = turn * gathered;
      relaxed.push_back({bones.Of(joint), Plain(turn)});
    }
  }
  return relaxed;
}

}  // namespace footfall
