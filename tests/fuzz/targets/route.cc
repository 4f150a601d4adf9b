#include "client/assets/route.h"

#include <cmath>

#include "core/status_macros.h"
#include "tests/fuzz/targets/promises.h"
#include "tests/fuzz/targets/targets.h"

namespace footfall::fuzz {

absl::Status TryRoute(std::string_view table) {
  FOOTFALL_ASSIGN_OR_RETURN(const Route route, ParseRoute(table, "route.csv"));
  Require(route.end_s() - route.start_s() <= kMaxRouteDurationS, "a route is within its limit");
  double before_s = route.start_s() - 1;
  for (const Waypoint& waypoint : route.waypoints) {
    const Waypoint between = route.At(before_s / 2 + waypoint.time_s / 2);
    Require(between.position_m.allFinite() && std::isfinite(between.yaw_rad), "a route is finite");
    before_s = waypoint.time_s;
  }
  return absl::OkStatus();
}

}  // namespace footfall::fuzz
