// What a creature looks at.
#include <cmath>

#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

// Circles the origin at 10 degrees a second, from the left to the right.
Point DriftingBy(Seconds time) {
  const double bearing_rad = 35_deg - 10_deg_per_s * time.count();
  return {2 * std::sin(bearing_rad), 1.1, 2 * std::cos(bearing_rad)};
}

Figure WorstAim(const Trace& trace, const std::function<Point(Seconds)>& target_m) {
  const int head = trace.Joint("head");
  return Most(trace, "head", [&](const Frame& frame) {
    return AngleBetween(trace.Direction(frame, head, Point::UnitZ()),
                        target_m(frame.time) - frame.At(head));
  });
}

TEST(Gaze, HeadTurnsToTheNearestStimulus) {
  const Script show_two = [](const Cue& cue) {
    cue.tick.stimuli = {{1, {-2, 0.5, 3}}, {2, DriftingBy(cue.time)}};
  };
  for (const Creature& creature : {Biped(), Quadruped()}) {
    const Scenario stand = Standing(creature);
    EXPECT_THAT(WorstAim(Play(stand.EachTick(show_two), 6s).During(1.5s), DriftingBy),
                IsUnder(2_deg));
    EXPECT_THAT(WorstAim(Play(stand, 6s).During(1.5s), DriftingBy), IsOver(10_deg));
  }
}

}  // namespace
}  // namespace footfall::scenario
