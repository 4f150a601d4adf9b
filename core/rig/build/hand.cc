#include "core/rig/build/hand.h"

#include <algorithm>
#include <cmath>

#include "core/math/plain.h"
#include "core/math/rotation.h"

namespace footfall {
namespace {

constexpr float kStraightFingerRad = Radians(40);
constexpr float kThumbRad = Radians(28);  // From the way that the hand points.
constexpr float kThumbPalms = 0.55f;      // A thumb starts nearer the wrist than this.
constexpr float kCurlRad = Radians(30);   // At each knuckle.
constexpr float kFistRad = Radians(60);

using Finger = std::vector<int>;  // From the knuckle to the tip.

// A bone of the palm is much longer than the way to it from the wrist.
bool IsEndOfFinger(const Rest& rest, const Finger& finger, int wrist) {
  const Vec3 first = rest.position(finger[0]);
  return (first - rest.position(wrist)).norm() > (rest.position(finger[1]) - first).norm();
}

// Each run of two or more joints that ends in a leaf and does not fork.
std::vector<Finger> FindFingers(const Rest& rest, int wrist) {
  const Skeleton& skeleton = *rest.skeleton;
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
    // Of more than three joints, the first are in the palm, unless the last is only an end.
    if (finger.size() == 4 && IsEndOfFinger(rest, finger, wrist)) finger.pop_back();
    if (finger.size() > 3) finger.erase(finger.begin(), finger.end() - 3);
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
  std::vector<Finger> fingers = FindFingers(rest, wrist);
  Vec3 pointing = Vec3::Zero();
  for (const Finger& finger : fingers) pointing += way(finger);
  pointing.normalize();
  const auto knuckle_out = [&](const Finger& finger) {
    return (rest.position(finger.front()) - rest.position(wrist)).dot(pointing);
  };
  float palm_length = 0;
  for (const Finger& finger : fingers) palm_length = std::max(palm_length, knuckle_out(finger));
  std::erase_if(fingers, [&](const Finger& finger) {
    return AngleBetween(way(finger), pointing) > kThumbRad ||
           AngleBetween(bone(wrist, finger.front()), way(finger)) > kStraightFingerRad ||
           knuckle_out(finger) < kThumbPalms * palm_length;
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
      const auto curled = [&](float radians) {
        const Quat turn = About(hinge, palm > 0 ? radians : -radians);
        return Plain(joint == finger.front() ? Quat(turn * gathered) : turn);
      };
      relaxed.push_back({bones.Of(joint), curled(kCurlRad), curled(kFistRad)});
    }
  }
  return relaxed;
}

}  // namespace footfall
