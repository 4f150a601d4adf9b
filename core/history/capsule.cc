#include "core/history/capsule.h"

#include <algorithm>
#include <cmath>

namespace footfall {
namespace {

// Where the ray enters the straight part, which has no lids.
std::optional<double> EnterTube(const UnitRay& ray, const Capsule& capsule, double radius_m) {
  const double length_m = (capsule.end_m - capsule.start_m).norm();
  if (length_m == 0) return std::nullopt;
  const Eigen::Vector3d axis = (capsule.end_m - capsule.start_m) / length_m;
  const Eigen::Vector3d offset = ray.origin_m - capsule.start_m;

  // Seen along its axis, the tube is a circle.
  const Eigen::Vector3d across = ray.direction - ray.direction.dot(axis) * axis;
  const double rate = across.norm();
  if (rate == 0) return std::nullopt;
  const std::optional<double> seen_m =
      EnterSphere({offset - offset.dot(axis) * axis, across / rate}, Point::Zero(), radius_m);
  if (!seen_m) return std::nullopt;
  const double distance_m = *seen_m / rate;
  const double along_m = (offset + distance_m * ray.direction).dot(axis);
  if (along_m < 0 || along_m > length_m) return std::nullopt;
  return distance_m;
}

}  // namespace

NearestSurface SurfaceNearest(const Capsule& capsule, const Point& point_m) {
  // Nearer to the axis than this share of the radius, rounding would choose the normal.
  constexpr double kOnAxis = 1e-6;
  const Eigen::Vector3d axis = capsule.end_m - capsule.start_m;
  const Eigen::Vector3d offset = point_m - capsule.start_m;
  const bool sphere = axis.squaredNorm() == 0;
  const double share = sphere ? 0 : std::clamp(offset.dot(axis) / axis.squaredNorm(), 0.0, 1.0);
  const Eigen::Vector3d out = offset - share * axis;
  const double out_m = out.norm();
  Eigen::Vector3d normal = Eigen::Vector3d::UnitX();
  if (out_m > kOnAxis * capsule.radius_m) {
    normal = out / out_m;
  } else if (!sphere) {
    normal = axis.unitOrthogonal();
  }
  return {capsule.start_m + (share * axis + capsule.radius_m * normal), normal,
          out_m - capsule.radius_m};
}

std::optional<double> EnterSphere(const UnitRay& ray, const Point& centre_m, double radius_m) {
  const Eigen::Vector3d offset = centre_m - ray.origin_m;
  const double abreast_m = offset.dot(ray.direction);
  // Unlike the quadratic's discriminant, this keeps its digits for a small and distant sphere.
  const double depth_m2 = radius_m * radius_m - (offset - abreast_m * ray.direction).squaredNorm();
  if (!(depth_m2 >= 0)) return std::nullopt;
  const double half_chord_m = std::sqrt(depth_m2);
  if (abreast_m + half_chord_m < 0) return std::nullopt;
  return std::max(abreast_m - half_chord_m, 0.0);
}

std::optional<double> EnterCapsule(const UnitRay& ray, const Capsule& capsule, double margin_m) {
  const double radius_m = capsule.radius_m + margin_m;
  std::optional<double> first_m = EnterTube(ray, capsule, radius_m);
  if (first_m) return first_m;
  for (const Point& end_m : {capsule.start_m, capsule.end_m}) {
    const std::optional<double> distance_m = EnterSphere(ray, end_m, radius_m);
    if (distance_m && (!first_m || *distance_m < *first_m)) first_m = distance_m;
  }
  return first_m;
}

}  // namespace footfall
