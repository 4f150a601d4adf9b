#include "tests/scenario/route.h"

#include <algorithm>
#include <cmath>

namespace footfall::scenario {
namespace {

constexpr Seconds kLongestSlice = 0.002s;

// Rises from 0 to 1 with no jump in its slope or its curvature.
double Eased(Seconds since) {
  const double t = std::clamp(since / kEase, 0.0, 1.0);
  return t - std::sin(360_deg * t) / 360_deg;
}

Move BlendAt(const std::vector<Move>& moves, Seconds time) {
  Move blend;
  Seconds since = time - kWait;
  for (const Move& move : moves) {
    const double weight = Eased(since) - Eased(since - move.lasts);
    blend.forward_mps += weight * move.forward_mps;
    blend.left_mps += weight * move.left_mps;
    blend.turn_rad_per_s += weight * move.turn_rad_per_s;
    since -= move.lasts;
  }
  return blend;
}

}  // namespace

Root Route::AdvanceTo(Seconds time) {
  while (time_ < time) {
    const Seconds next = std::min(time, time_ + kLongestSlice);
    const double dt_s = (next - time_).count();
    const Move move = BlendAt(moves_, (time_ + next) / 2);
    const Eigen::AngleAxisd facing(yaw_rad_ + move.turn_rad_per_s * dt_s / 2, Point::UnitY());
    position_m_ += facing * Point(move.left_mps, 0, move.forward_mps) * dt_s;
    yaw_rad_ += move.turn_rad_per_s * dt_s;
    time_ = next;
  }
  // Games wrap their angles.
  return {position_m_, static_cast<float>(std::remainder(yaw_rad_, 360_deg))};
}

}  // namespace footfall::scenario
