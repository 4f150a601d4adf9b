// What the tests of gaze share.
#pragma once

#include <vector>

#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {

// With the idle box that a spec has by default.
inline Creature Curious(Creature creature) {
  creature.spec.gaze.idle_width_legs.reset();
  creature.spec.gaze.idle_height_legs.reset();
  return creature;
}

// Level with the head of a creature that rests on the origin. Bearings are to its left.
inline Point Seen(const Creature& creature, double bearing_rad, double distance_m) {
  return creature.PlaceOf("head") +
         distance_m * Point(std::sin(bearing_rad), 0, std::cos(bearing_rad));
}

inline Script Show(const std::vector<Stimulus>& stimuli) {
  return [stimuli](const Cue& cue) { cue.tick.stimuli = stimuli; };
}

inline Script ForceGaze(const std::optional<Point>& target_m) {
  return [target_m](const Cue& cue) { cue.input.look_at = LookAt{target_m}; };
}

inline Point Facing(const Trace& trace, const Frame& frame, std::string_view joint = "head") {
  return trace.Direction(frame, trace.Joint(joint), Point::UnitZ()).normalized();
}

inline double Bearing(const Point& direction) { return std::atan2(direction.x(), direction.z()); }

inline double AimError(const Trace& trace, const Frame& frame, const Point& target_m,
                       std::string_view joint = "head") {
  return AngleBetween(Facing(trace, frame, joint), target_m - frame.At(trace.Joint(joint)));
}

inline Measurement WorstAim(const Trace& trace, const std::function<Point(Seconds)>& target_m,
                            std::string_view joint = "head") {
  return Most(trace, joint, [&](const Frame& frame) {
    return AimError(trace, frame, target_m(frame.time), joint);
  });
}

inline Measurement WorstAim(const Trace& trace, const Point& target_m,
                            std::string_view joint = "head") {
  return WorstAim(
      trace, [&](Seconds) { return target_m; }, joint);
}

}  // namespace footfall::scenario
