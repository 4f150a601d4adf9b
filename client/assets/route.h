// The path of a game's capsule, read from a table with the columns time, x, y, z and yaw, and
// perhaps tilt_x, tilt_y, tilt_z and tilt_w.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/math/types.h"

namespace footfall {

inline constexpr size_t kMaxRouteBytes = size_t{64} << 20;
inline constexpr size_t kMaxRouteRows = 1'000'000;
inline constexpr double kMaxRouteDurationS = 3600;

struct Waypoint {
  double time_s = 0;
  Point position_m = Point::Zero();
  float yaw_rad = 0;  // About +Y, from +Z towards +X.
  Quat tilt = Quat::Identity();
};

struct Route {
  std::vector<Waypoint> waypoints;  // At least one, each later than the one before.

  double start_s() const { return waypoints.front().time_s; }
  double end_s() const { return waypoints.back().time_s; }

  // Moves straight between waypoints and turns the short way. Beyond either end it stands still.
  Waypoint At(double time_s) const;
};

// Errors name the place: walk.csv:12: column 3 (y): "1.2m" is not a number
absl::StatusOr<Route> ParseRoute(std::string_view text, std::string_view file_name);

}  // namespace footfall
