// How the head and the eyes turn.
#include <algorithm>
#include <cmath>

#include "tests/core/behaviours/gaze_scenes.h"

namespace footfall::scenario {
namespace {

// In each frame but the first.
std::vector<double> TurnRates(const Trace& trace, std::string_view joint = "head") {
  std::vector<double> rates;
  for (size_t i = 1; i < trace.frames.size(); ++i) {
    const Frame& frame = trace.frames[i];
    rates.push_back(
        AngleBetween(Facing(trace, trace.frames[i - 1], joint), Facing(trace, frame, joint)) /
        frame.dt.count());
  }
  return rates;
}

TEST(Gaze, HeadStaysInItsConeAndEases) {
  for (Creature creature : {Biped(), Quadruped()}) {
    SCOPED_TRACE(creature.name);
    creature.spec.gaze.max_yaw_deg = 60;
    creature.spec.gaze.max_pitch_deg = 30;
    creature.spec.gaze.max_speed_deg_per_s = 120;
    const auto swing = [&] {
      return Play(Standing(creature)
                      .At(0s, ForceGaze(Seen(creature, 100_deg, 5)))
                      .At(1s, ForceGaze(Seen(creature, -100_deg, 5) + Point(0, 5, 0))),
                  4s);
    };
    const Trace trace = swing();
    const auto yaw = [&](const Frame& frame) { return std::abs(Bearing(Facing(trace, frame))); };
    const auto pitch = [&](const Frame& frame) { return std::asin(Facing(trace, frame).y()); };
    EXPECT_NEAR(Most(trace, "head", yaw).value, 60_deg, 0.5_deg);
    EXPECT_NEAR(Most(trace, "head", pitch).value, 30_deg, 0.5_deg);

    const std::vector<double> rates = TurnRates(trace);
    EXPECT_NEAR(std::ranges::max(rates), 118_deg_per_s, 3_deg_per_s);
    for (size_t i = 1; i < rates.size(); ++i) {
      ASSERT_LT(std::abs(rates[i] - rates[i - 1]), 20_deg_per_s) << "at tick " << i;
    }

    const Script pass_behind = [&](const Cue& cue) {
      ForceGaze(Seen(creature, cue.time < 1s ? 179_deg : -179_deg, 5))(cue);
    };
    EXPECT_LT(std::ranges::max(
                  TurnRates(Play(Standing(creature).EachTick(pass_behind), 3s).During(0.5s))),
              5_deg_per_s);

    creature.spec.gaze.max_speed_deg_per_s = 3600;
    EXPECT_GT(std::ranges::max(TurnRates(swing())), 400_deg_per_s);
  }
}

}  // namespace
}  // namespace footfall::scenario
