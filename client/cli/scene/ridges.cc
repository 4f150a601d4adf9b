#include "client/cli/scene/ridges.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "client/cli/scene/strip_mesh.h"
#include "core/math/easing.h"
#include "core/math/rotation.h"

namespace footfall {
namespace {

constexpr double kFaceLegs = 2.5;
constexpr float kCornerFaces = 0.2f;  // A root turns from so far before a corner to so far after.
constexpr double kRidgeMarginLegs = 12;

// The faces are a floor, a wall up, a top and a wall down, over and over.
Point RidgePoint(double x_m, double faces, double face_m) {
  const double ridge = std::floor(faces / 4);
  const auto crossed = [&](int face) { return std::clamp(faces - 4 * ridge - face, 0.0, 1.0); };
  return {x_m, face_m * (crossed(1) - crossed(3)), face_m * (2 * ridge + crossed(0) + crossed(2))};
}

}  // namespace

Root OverRidges(const Root& level, float leg_m) {
  const double face_m = kFaceLegs * leg_m;
  const double faces = level.position_m.z() / face_m;
  const auto past = [within = static_cast<float>(faces - 4 * std::floor(faces / 4))](float corner) {
    return SmoothStep(corner - kCornerFaces, corner + kCornerFaces, within);
  };
  const float quarters = 1 - past(0) - past(1) + past(2) + past(3) - past(4);
  return {.position_m = RidgePoint(level.position_m.x(), faces, face_m),
          .yaw_rad = level.yaw_rad,
          .tilt = Pitch(quarters * kPi / 2)};
}

TriangleMesh RidgeMesh(const Eigen::AlignedBox3d& area_m, float leg_m) {
  const Point margin_m = Point::Constant(kRidgeMarginLegs * leg_m);
  const Point low_m = area_m.min() - margin_m;
  const Point high_m = area_m.max() + margin_m;
  const double face_m = kFaceLegs * leg_m;
  std::vector<Point> corners_m;
  for (auto corner = std::lround(low_m.z() / face_m); corner * face_m < high_m.z(); ++corner) {
    corners_m.push_back(RidgePoint(0, corner, face_m));
  }
  return StripMesh(corners_m, low_m.x(), high_m.x());
}

}  // namespace footfall
