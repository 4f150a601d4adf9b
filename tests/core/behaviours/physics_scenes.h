// What the tests of physical bodies share.
#pragma once

#include <cmath>

#include "core/rig/anatomy.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {

inline Script Wanting(const Vec3& velocity_mps) {
  return [=](const Cue& cue) { cue.input.intent = Intent{velocity_mps}; };
}

inline Script Shoved(const Impulse& impulse) {
  return [=](const Cue& cue) { cue.input.impulse = impulse; };
}

inline Script StartingAt(const Point& position_m, float yaw_rad = 0) {
  return [=](const Cue& cue) { cue.input.root = Root{position_m, yaw_rad}; };
}

inline Hull HullOf(const Creature& creature) { return creature.Build()->anatomy->metrics.hull; }

inline Point EndOf(const Trace& trace) { return trace.frames.back().root.translation(); }

// Of the root, in the first tick that ends after `time`.
inline Point RootVelocityAt(const Trace& trace, Seconds time) {
  const Frame& frame = trace.FrameAt(time);
  const Frame& before = *std::prev(&frame);
  return (frame.root.translation() - before.root.translation()) / frame.dt.count();
}

}  // namespace footfall::scenario
