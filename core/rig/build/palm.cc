#include "core/rig/build/palm.h"

#include <algorithm>
#include <cmath>

#include "core/math/rotation.h"

namespace footfall {
namespace {

constexpr float kLongestHandArms = 0.6f;  // What is farther from the wrist is held in the hand.
constexpr float kShortestHandArms = 0.04f;
constexpr float kThickestPalmArms = 0.12f;
constexpr float kFlatHand = 0.8f;  // Thickness over width. A rounder one shows no palm.

// As seen from the wrist.
std::vector<Vec3> WithinHand(std::vector<Vec3> points, const Vec3& wrist, float arm_length) {
  for (Vec3& point : points) point -= wrist;
  std::erase_if(points, [&](const Vec3& p) { return p.norm() > kLongestHandArms * arm_length; });
  return points;
}

Vec3 WayOfTheHand(const std::vector<Vec3>& hand, const Vec3& forearm, float arm_length) {
  Vec3 middle = Vec3::Zero();
  for (const Vec3& point : hand) middle += point / static_cast<float>(hand.size());
  return (middle.dot(forearm) > kShortestHandArms * arm_length ? middle : forearm).normalized();
}

// A palm faces down in a T-pose and inwards on an arm that hangs. A flat hand says more exactly.
Vec3 WayOfThePalm(const std::vector<Vec3>& hand, const Vec3& pointing, float side) {
  Vec3 usual = Across(Vec3(-side, -1, 0), pointing);
  usual = usual.norm() > 0.1f ? usual.normalized() : pointing.unitOrthogonal();
  if (hand.empty()) return usual;
  const auto thickness = [&](const Vec3& way) {
    return (Farthest(hand, way) - Farthest(hand, -way)).dot(way);
  };
  Vec3 thinnest = usual;
  for (int degrees = -85; degrees <= 90; degrees += 5) {
    const Vec3 way = About(pointing, Radians(static_cast<float>(degrees))) * usual;
    if (thickness(way) < thickness(thinnest)) thinnest = way;
  }
  if (thickness(thinnest) >= kFlatHand * thickness(pointing.cross(thinnest))) return usual;
  // One that is neither down nor inwards faces forward.
  return thinnest.dot(usual + 0.3f * Vec3::UnitZ()) > 0 ? thinnest : Vec3(-thinnest);
}

}  // namespace

ArmMetrics MeasurePalm(const Rest& rest, const std::vector<int>& arm) {
  const Vec3 wrist = rest.position(arm.back());
  ArmMetrics measured = {.shoulder_m = rest.position(arm.front()),
                         .length_m = ChainLength(rest, arm),
                         .side = wrist.x() >= 0 ? 1.0f : -1.0f};
  const float length = measured.length_m;
  const Vec3 forearm = wrist - rest.position(arm[arm.size() - 2]);
  if (forearm.isZero(0)) return measured;

  std::vector<Vec3> hand = WithinHand(rest.SkinUnder(arm.back()), wrist, length);
  if (hand.empty()) hand = WithinHand(rest.JointsUnder(arm.back()), wrist, length);
  measured.fingers = WayOfTheHand(hand, forearm.normalized(), length);
  measured.palm = WayOfThePalm(hand, measured.fingers, measured.side);
  for (const Vec3& point : WithinHand(rest.Skin(arm.back()), wrist, length)) {
    measured.palm_m = std::max(measured.palm_m, point.dot(measured.palm));
  }
  measured.palm_m = std::min(measured.palm_m, kThickestPalmArms * length);
  return measured;
}

}  // namespace footfall
