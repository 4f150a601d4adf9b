#include "core/rig/measure/arm.h"

#include <algorithm>
#include <cmath>

#include "core/math/plain.h"
#include "core/math/rotation.h"

namespace footfall {
namespace {

// The angle out from straight down at which the arm clears the skin of the trunk and hips.
float Clearance(const Rest& rest, const Parts& parts, const Vec3& shoulder, float length) {
  std::vector<int> trunk = parts.spine;
  trunk.push_back(parts.body);
  for (const LegParts& leg : parts.legs) trunk.push_back(leg.joints.front());
  float angle = Radians(7);
  for (const int joint : trunk) {
    for (const Vec3& point : rest.Skin(joint)) {
      const float down = shoulder.y() - point.y();
      if (down < 0.5f * length || down > 1.2f * length) continue;
      angle = std::max(angle,
                       Atan2(std::abs(point.x()) - std::abs(shoulder.x()) + 0.08f * length, down));
    }
  }
  return std::min(angle, Radians(45));
}

// The lower arm's points as seen from the shoulder, once the elbow is straight.
std::vector<Vec3> Straightened(const Rest& rest, const std::vector<int>& arm,
                               const Quat& straighten, const std::vector<Vec3>& skin) {
  const Vec3 elbow = rest.position(arm[1]);
  std::vector<Vec3> points = rest.JointsUnder(arm[1]);
  points.insert(points.end(), skin.begin(), skin.end());
  for (Vec3& point : points) point = elbow - rest.position(arm[0]) + straighten * (point - elbow);
  return points;
}

// The first hang that keeps `points` off the floor, as `raised` lifts the limb by growing angles.
template <typename Raised>
Quat OffTheFloor(const Vec3& shoulder, const std::vector<Vec3>& points, const Raised& raised) {
  constexpr float kRoom = 0.15f;  // Of the shoulder's height, for the body to dip.
  constexpr int kMostDegrees = 45;
  for (int degrees = 0;; ++degrees) {
    Quat hang = raised(Radians(static_cast<float>(degrees)));
    const Vec3 down = hang.conjugate() * -Vec3::UnitY();
    const bool clear = Farthest(points, down).dot(down) < (1 - kRoom) * shoulder.y();
    if (clear || degrees == kMostDegrees) return hang;
  }
}

}  // namespace

ArmFigure MeasureArm(const Rest& rest, const Parts& parts, const std::vector<int>& arm,
                     const Physique& body) {
  const Vec3 shoulder = rest.position(arm[0]);
  const Vec3 upper = (rest.position(arm[1]) - shoulder).normalized();
  const Vec3 lower = (rest.position(arm.back()) - rest.position(arm[1])).normalized();
  const float side = rest.position(arm.back()).x() >= 0 ? 1 : -1;

  Quat hang = Quat::Identity();
  Quat straighten = Quat::Identity();
  ArmFigure figure = {.swing = 0.25f * side, .flex = 0.2f};
  if (body.upright) {
    const float out = Clearance(rest, parts, shoulder, ChainLength(rest, arm));
    straighten = ShortestArc(lower, upper);
    // Skin beyond the wrist's own may be a staff, for which no one spreads an arm.
    hang = OffTheFloor(shoulder, Straightened(rest, arm, straighten, rest.Skin(arm.back())),
                       [&](float raise) {
                         return ShortestArc(upper, Bank(side * (out + raise)) * -Vec3::UnitY());
                       });
    figure = {.swing = side, .flex = 1};
  } else if (std::abs(upper.x() + lower.x()) > 1.4f) {
    // The leading edge goes up and the span goes back, so that the feathers lie on the flank.
    const Quat on_edge = Pitch(Radians(-70));
    const Vec3 back = Vec3(-0.04f * side, -0.06f, -1).normalized();
    const Quat folded = ShortestArc(on_edge * upper, back) * on_edge;
    straighten = ShortestArc(lower, upper);
    hang = OffTheFloor(shoulder, Straightened(rest, arm, straighten, rest.SkinUnder(arm[1])),
                       [&](float raise) { return Pitch(raise) * folded; });
    figure = {};
  }
  figure.shoulder_hang = Plain(hang);
  figure.elbow_hang = Plain(straighten);
  figure.elbow_axis = Plain(Vec3(hang.conjugate() * -Vec3::UnitX()));
  return figure;
}

}  // namespace footfall
