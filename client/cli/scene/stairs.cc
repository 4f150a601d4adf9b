#include "client/cli/scene/stairs.h"

#include <cmath>
#include <vector>

#include "client/cli/scene/strip_mesh.h"

namespace footfall {
namespace {

constexpr double kRiseLegs = 0.15;
constexpr double kTreadLegs = 0.5;
constexpr int kStepsPerFlight = 8;
constexpr double kStairMarginLegs = 8;

}  // namespace

double StairRampHeight(double /*x_m*/, double z_m, float leg_m) {
  const double treads = z_m / (kTreadLegs * leg_m);
  return kRiseLegs * leg_m * std::abs(std::remainder(treads, 2 * kStepsPerFlight));
}

TriangleMesh StairMesh(const Eigen::AlignedBox3d& area_m, float leg_m) {
  const Point margin_m = Point::Constant(kStairMarginLegs * leg_m);
  const Point low_m = area_m.min() - margin_m;
  const Point high_m = area_m.max() + margin_m;
  const double tread_m = kTreadLegs * leg_m;
  std::vector<Point> corners_m;
  for (auto tread = std::lround(low_m.z() / tread_m); tread * tread_m < high_m.z(); ++tread) {
    const double height_m = StairRampHeight(0, tread * tread_m, leg_m);
    for (const double edge : {-0.5, 0.5}) {
      corners_m.emplace_back(0, height_m, (tread + edge) * tread_m);
    }
  }
  return StripMesh(corners_m, low_m.x(), high_m.x());
}

}  // namespace footfall
