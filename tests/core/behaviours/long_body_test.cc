// Snakes and centipedes.
#include <algorithm>
#include <cmath>

#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

// How far a joint of the backbone gets from everywhere that the head has been, once all of the body
// has come past the start.
Measurement WorstStray(const Trace& trace, Seconds from) {
  const int head = trace.Joint("head");
  Measurement worst;
  for (size_t now = 0; now < trace.frames.size(); now += 5) {
    const Frame& frame = trace.frames[now];
    for (int joint = trace.Joint("pelvis"); joint < head && frame.time > from; ++joint) {
      double least_m = 1;
      for (size_t then = 1; then <= now; ++then) {
        const Point start_m = trace.frames[then - 1].At(head);
        const Point way_m = trace.frames[then].At(head) - start_m;
        const double share = std::clamp(
            (frame.At(joint) - start_m).dot(way_m) / (way_m.squaredNorm() + 1e-18), 0.0, 1.0);
        least_m = std::min(least_m, (start_m + share * way_m - frame.At(joint)).norm());
      }
      worst.KeepMost(least_m, trace, trace.rig->skeleton.joints[joint].name, frame);
    }
  }
  return worst;
}

double WaveHeight(const Trace& trace) {
  const auto aside = [&](const Frame& frame) { return trace.At(frame, "tail8").x(); };
  return Most(trace, "tail", aside).value - Least(trace, "tail", aside).value;
}

TEST(BeyondWalking, SnakeFollowsItsOwnTrack) {
  constexpr double kSnakeM = 1.2;
  const Scenario steered = Steered(LongSnake())
                               .At(0s,
                                   [](const Cue& cue) {
                                     cue.input.intent = {{0, 0, 0.6f}};
                                   })
                               .At(4s, [](const Cue& cue) {
                                 cue.input.intent = {{0.1f, 0, -0.6f}};
                               });
  for (const Scenario& course :
       {Walking(LongSnake(), 0.5), Walking(LongSnake(), 1.8),
        Turning(LongSnake(), 0.5, 50_deg_per_s),
        Walking(LongSnake(), 0.5).On(Stairs(0.06, 0.35, 3)), Walking(LongSnake(), 0.5).On(Hills()),
        Walking(LongSnake(), 0.5).On(Turntable(0.3, 1)), steered.On(Stairs(0.06, 0.35, 3))}) {
    const Recording recording = PlayTogether({course}, 12s);
    const Trace& trace = recording.traces[0];
    EXPECT_THAT(WorstStray(trace, 4s), IsUnder(0.02 * kSnakeM));
    for (const char* joint : {"head", "pelvis", "tail7", "tail15"}) {
      const auto height = [&](const Frame& frame) {
        return trace.terrain.Clearance(trace.At(frame, joint));
      };
      EXPECT_THAT(Least(trace.During(0.5s), joint, height), IsOver(-5_mm));
      EXPECT_LT(Mean(trace.During(0.5s), height), 40_mm);
    }
  }
  EXPECT_LT(Play(steered, 12s).frames.back().root.translation().z(), 0);
  const double slow_m = WaveHeight(Play(Walking(LongSnake(), 0.2), 12s).During(8s));
  EXPECT_GT(slow_m, 0.05 * kSnakeM);
  EXPECT_GT(WaveHeight(Play(Walking(LongSnake(), 1.5), 6s).During(3s)), 1.5 * slow_m);

  // Each leg of a side lands a little after the one in front of it.
  const Recording recording = PlayTogether({Turning(Centipede(), 0.3, 25_deg_per_s)}, 10s);
  ExpectSameBitsAtEveryWidth(recording);
  const Trace& centipede = recording.traces[0];
  EXPECT_THAT(WorstStray(centipede, 6s), IsUnder(0.02 * 1.1));
  ExpectSureFooted(centipede);
  const Trace steady = centipede.During(5s);
  for (int leg = 2; leg < steady.leg_count(); ++leg) {
    const std::vector<Event> ahead = steady.Events(EventType::kPlant, leg - 2);
    const std::vector<Event> own = steady.Events(EventType::kPlant, leg);
    const Event& next = *std::ranges::upper_bound(own, ahead[1].time_s, {}, &Event::time_s);
    EXPECT_NEAR((next.time_s - ahead[1].time_s) / (ahead[2].time_s - ahead[1].time_s), 0.2, 0.1)
        << leg;
  }
  const Trace on_steps = Play(Walking(Centipede(), 0.3).On(Stairs(0.03, 0.3, 3)), 10s);
  EXPECT_THAT(WorstSlide(on_steps), IsUnder(5_mm));
  EXPECT_THAT(LeastBodyGap(on_steps), IsOver(0));
}

TEST(BeyondWalking, SnakeBacksUpStopsAndJumps) {
  const Trace trace =
      Play(Following(LongSnake(), {{3s, 0.5}, {2s, -0.3}, {1s}, {1s, 0, 0.3, 1}}), 10s);
  EXPECT_THAT(WorstAcceleration(trace.During(0.3s)), IsUnder(120));
  EXPECT_THAT(Drift(trace.During(9s), {trace.Joint("tail15")}), IsUnder(0.1_mm));

  const Trace lifted = Play(Standing(LongSnake()).EachTick([](const Cue& cue) {
    cue.input.airborne = cue.time > 1s;
    cue.input.root->position_m.y() = std::max(cue.time.count() - 1, 0.0);
  }),
                            3s);
  EXPECT_NEAR(lifted.At(lifted.frames.back(), "tail9").y(), 2.02, 10_mm);
}

}  // namespace
}  // namespace footfall::scenario
