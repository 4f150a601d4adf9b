#include "client/cli/bake/course.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "absl/strings/str_format.h"
#include "client/assets/ground_file.h"
#include "client/assets/route.h"
#include "client/cli/scene/hills.h"
#include "core/status_macros.h"
#include "server/text_file.h"

namespace footfall {
namespace {

double SmoothStep(double from, double to, double value) {
  const double t = std::clamp((value - from) / (to - from), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

// Stands, walks an S of some 22 legs from the origin along +Z, and stands again.
Route DefaultRoute(float leg_m) {
  constexpr double kFroude = 0.2;
  constexpr double kWidestYawRad = 0.7;
  // In the time that walking one leg's length takes, which suits a creature of any size.
  constexpr double kStart = 1;
  constexpr double kRamp = 2;
  constexpr double kStop = 25;
  constexpr double kEnd = 29;
  constexpr int kWaypoints = 4000;

  const double unit_s = leg_m / std::sqrt(kFroude * kGravityMps2 * leg_m);
  const double step = kEnd / kWaypoints;
  const double length_legs = kStop - kStart - kRamp;
  Route route{.waypoints = {Waypoint{}}};
  double walked_legs = 0;
  for (int i = 1; i <= kWaypoints; ++i) {
    const double time = i * step;
    const double advance_legs =
        step * (SmoothStep(kStart, kStart + kRamp, time) - SmoothStep(kStop - kRamp, kStop, time));
    walked_legs += advance_legs;
    const double yaw_rad =
        kWidestYawRad * std::sin(2 * std::numbers::pi * walked_legs / length_legs);
    const Point heading(std::sin(yaw_rad), 0, std::cos(yaw_rad));
    route.waypoints.push_back(
        {.time_s = time * unit_s,
         .position_m = route.waypoints.back().position_m + advance_legs * leg_m * heading,
         .yaw_rad = static_cast<float>(yaw_rad)});
  }
  return route;
}

std::vector<Root> RootsAlong(const Route& route, double rate_hz) {
  constexpr double kRoundingTicks = 0.01;  // Times in a file have few decimals.
  const double ticks = std::ceil((route.end_s() - route.start_s()) * rate_hz - kRoundingTicks);
  std::vector<Root> roots;
  for (int tick = 0; tick <= ticks; ++tick) {
    const Waypoint place = route.At(route.start_s() + tick / rate_hz);
    roots.push_back({.position_m = place.position_m, .yaw_rad = place.yaw_rad, .tilt = place.tilt});
  }
  return roots;
}

Eigen::AlignedBox3d BoundsOf(const std::vector<Root>& roots) {
  Eigen::AlignedBox3d bounds_m;
  for (const Root& root : roots) bounds_m.extend(root.position_m);
  return bounds_m;
}

void LayOverHills(Course& course, float leg_m) {
  course.ground = Hills(BoundsOf(course.roots), leg_m);
  for (Root& root : course.roots) {
    root.position_m.y() = HillHeight(root.position_m.x(), root.position_m.z(), leg_m);
  }
}

// Moves the roots to the middle of the mesh, and drops each onto it.
absl::Status LayOverMesh(std::vector<Root>& roots, const TriangleMesh& mesh, float leg_m) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::unique_ptr<Ground> ground, BuildGround(mesh));
  Eigen::AlignedBox3d bounds_m;
  for (const Vec3& vertex_m : mesh.vertices_m) bounds_m.extend(Moved(mesh.origin_m, vertex_m));
  const Point shift_m = bounds_m.center() - BoundsOf(roots).center();
  for (Root& root : roots) {
    Point above_m = root.position_m + shift_m;
    above_m.y() = bounds_m.max().y() + leg_m;
    const Sample below = ground->Cast(
        {.origin_m = above_m, .length_m = static_cast<float>(bounds_m.sizes().y()) + 2 * leg_m});
    if (below.contact != Contact::kHit) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "--ground: nothing is under the default route at x = %.2f, z = %.2f; give a route with "
          "--path, or a smaller --height",
          above_m.x(), above_m.z()));
    }
    root.position_m = below.point_m;
  }
  return absl::OkStatus();
}

absl::StatusOr<Route> LoadRoute(const std::string& path) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string text, ReadTextFile(path, kMaxRouteBytes));
  return ParseRoute(text, path);
}

}  // namespace

bool Course::Travels() const { return !BoundsOf(roots).sizes().isZero(0); }

absl::StatusOr<Course> LoadCourse(const std::string& route_path, const std::string& ground_path,
                                  double rate_hz, float leg_m) {
  FOOTFALL_ASSIGN_OR_RETURN(const Route route,
                            route_path.empty() ? DefaultRoute(leg_m) : LoadRoute(route_path));
  Course course{.roots = RootsAlong(route, rate_hz)};
  if (ground_path == kBuiltinHills) {
    LayOverHills(course, leg_m);
  } else if (!ground_path.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(TriangleMesh mesh, LoadGroundMesh(ground_path));
    if (route_path.empty()) FOOTFALL_RETURN_IF_ERROR(LayOverMesh(course.roots, mesh, leg_m));
    course.ground = std::move(mesh);
  }
  return course;
}

absl::StatusOr<std::unique_ptr<Ground>> BuildGround(const GroundPart& part) {
  return std::visit([](const auto& shape) { return BuildGround(shape); }, part);
}

}  // namespace footfall
