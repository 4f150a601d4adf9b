// Rays and spheres against one capsule.
#pragma once

#include <optional>

#include "core/history/hit.h"

namespace footfall {

struct UnitRay {
  Point At(double distance_m) const { return origin_m + distance_m * direction; }

  Point origin_m;
  Eigen::Vector3d direction;
};

// The part of a capsule's surface that is nearest to some point.
struct NearestSurface {
  Point point_m;
  Eigen::Vector3d normal;
  double gap_m;  // Negative from inside.
};
NearestSurface SurfaceNearest(const Capsule& capsule, const Point& point_m);

// How far the ray goes before it enters. From inside, that is zero.
std::optional<double> EnterSphere(const UnitRay& ray, const Point& centre_m, double radius_m);

// Likewise, for the capsule with `margin_m` added to its radius. The ray starts outside.
std::optional<double> EnterCapsule(const UnitRay& ray, const Capsule& capsule, double margin_m);

}  // namespace footfall
