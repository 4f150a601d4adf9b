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
    hang = ShortestArc(upper, Bank(side * out) * -Vec3::UnitY());
    straighten = ShortestArc(lower, upper);
    figure = {.swing = side, .flex = 1};
  } else if (std::abs(upper.x() + lower.x()) > 1.4f) {
    // The leading edge goes up and the span goes back, so that the feathers lie on the flank.
    const Quat on_edge = Pitch(Radians(-70));
    const Vec3 back = Vec3(-0.04f * side, -0.06f, -1).normalized();
    hang = ShortestArc(on_edge * upper, back) * on_edge;
    straighten = ShortestArc(lower, upper);
    figure = {};
  }
  figure.shoulder_hang = Plain(hang);
  figure.elbow_hang = Plain(straighten);
  figure.elbow_axis = Plain(Vec3(hang.conjugate() * -Vec3::UnitX()));
  return figure;
}

}  // namespace footfall
