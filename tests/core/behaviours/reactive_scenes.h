// Creatures and measures that the tests of reactive stepping, tucking and gliding share.
#pragma once

#include <bit>
#include <cmath>
#include <utility>

#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {

inline Creature Stepping(Creature creature, const SteppingSpec& steps) {
  creature.spec.stepping = steps;
  return creature;
}

inline Creature Reactive(Creature creature, SteppingSpec steps = {}) {
  steps.mode = SteppingMode::kReactive;
  return Stepping(std::move(creature), steps);
}

// From `time` on the root is this far from its route, and says that it is still.
inline Script Shifted(Seconds time, const Point& by_m) {
  return [=](const Cue& cue) {
    if (cue.time > time) cue.input.root->position_m += by_m;
    cue.input.velocity_mps = Vec3::Zero();
  };
}

inline Script Commanding(const CommandedStep& step) {
  return [=](const Cue& cue) { cue.input.steps.push_back(step); };
}

// Midway from heel to toe, at rest: the point that a commanded step places.
inline Point SoleAtRest(const Creature& creature, int leg) {
  const SoleOutline sole = creature.Build()->soles[leg];
  return ((sole.heel + sole.toe) / 2).cast<double>();
}

inline int FeetUp(const Trace& trace, const Frame& frame) {
  return trace.leg_count() - std::popcount(frame.planted_legs);
}

// How far any sole gets from where it stands at rest, on the level.
inline Measurement FarthestFromHome(const Trace& trace) {
  Measurement farthest;
  for (const Frame& frame : trace.frames) {
    for (const Leg& leg : trace.legs) {
      const Point out_m = frame.FromRoot(leg.SoleMiddle(frame)) - leg.home_m;
      farthest.KeepMost(std::hypot(out_m.x(), out_m.z()), trace, leg.name, frame);
    }
  }
  return farthest;
}

}  // namespace footfall::scenario
