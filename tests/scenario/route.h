// Where a game takes a creature: moves that ease into each other, from a stand and back to one.
#pragma once

#include <vector>

#include "core/world/inputs.h"
#include "tests/scenario/units.h"

namespace footfall::scenario {

inline constexpr Seconds kWait = 0.5s;   // Before the first move.
inline constexpr Seconds kEase = 0.75s;  // From one move's rates to the next's.
inline constexpr Seconds kForever = 3600s;

struct Move {
  Seconds lasts = kForever;
  double forward_mps = 0;
  double left_mps = 0;
  double turn_rad_per_s = 0;  // Positive to the left.
};

// When a route of one move that lasts this long has come to rest.
constexpr Seconds StopsAfter(Seconds lasts) { return kWait + lasts + kEase; }

// Walks along level moves. The path is the same at any tick rate.
class Route {
 public:
  Route(std::vector<Move> moves, double heading_rad)
      : moves_(std::move(moves)), yaw_rad_(heading_rad) {}

  // Times never go back.
  Root AdvanceTo(Seconds time);

 private:
  std::vector<Move> moves_;
  Seconds time_ = 0s;
  Point position_m_ = Point::Zero();
  double yaw_rad_;
};

}  // namespace footfall::scenario
