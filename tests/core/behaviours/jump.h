#pragma once

#include <cmath>

#include "tests/scenario/scenario.h"

namespace footfall::scenario {

// Leaves level ground at `from`, as a game's own physics would.
struct Jump {
  Seconds from;
  double speed_mps = std::sqrt(2 * kGravityMps2 * 1.0);

  Seconds lands() const { return from + Seconds(2 * speed_mps / kGravityMps2); }

  void operator()(const Cue& cue) const {
    cue.input.airborne = cue.time > from && cue.time < lands();
    if (!*cue.input.airborne) return;
    const double t = (cue.time - from).count();
    cue.input.root->position_m.y() = (speed_mps - kGravityMps2 * t / 2) * t;
    cue.input.velocity_mps = Point(0, speed_mps - kGravityMps2 * t, 0).cast<float>();
  }
};

}  // namespace footfall::scenario
