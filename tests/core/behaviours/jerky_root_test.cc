// Roots as games really send them: turned within a tick, or brought up to date now and then.
#include <cmath>

#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

constexpr double kSnapSpeedMps = 0.9;

// It sets off at once at 1 s, and turns by `turn_rad` at once at 3 s.
Scenario Snapping(const Creature& creature, double turn_rad) {
  return Standing(creature).EachTick([=](const Cue& cue) {
    const double first_m = kSnapSpeedMps * std::clamp(cue.time.count() - 1, 0.0, 2.0);
    const double second_m = kSnapSpeedMps * std::max(cue.time.count() - 3, 0.0);
    cue.input.root->position_m = {second_m * std::sin(turn_rad), 0,
                                  first_m + second_m * std::cos(turn_rad)};
    cue.input.root->yaw_rad = cue.time > 3s ? static_cast<float>(turn_rad) : 0;
  });
}

double YawOffRoot(const Trace& trace, const Frame& frame) {
  const Point forward = frame.root.linear().transpose() *
                        trace.Direction(frame, trace.Joint("pelvis"), Point::UnitZ());
  return std::abs(std::atan2(forward.x(), forward.z()));
}

TEST(JerkyRoot, BodyTurnsAfterItWithItsFeetHeld) {
  for (const Creature& creature : {Biped(kHumanLegs), Quadruped(), Spider()}) {
    for (const double turn_rad : {45_deg, -90_deg, 179_deg}) {
      SCOPED_TRACE(testing::Message() << creature.name << " turns by " << turn_rad);
      const Trace trace = Play(Snapping(creature, turn_rad), 6s);
      const double leg_m = trace.rig->leg_length;
      EXPECT_THAT(WorstSlide(trace), IsUnder(0.02 * leg_m));
      EXPECT_THAT(WorstPop(trace), IsUnder(0.3 * leg_m));
      EXPECT_GT(YawOffRoot(trace, trace.FrameAt(3.02s)), 0.8 * std::abs(turn_rad));
      EXPECT_LT(YawOffRoot(trace, trace.FrameAt(5s)), 10_deg);
      const auto astray = [&](const Frame& frame) {
        return std::abs(
            (trace.At(frame, "pelvis") - frame.root.translation()).dot(frame.root.linear().col(0)));
      };
      EXPECT_THAT(Most(trace.During(5s), "pelvis", astray), IsUnder(0.06 * leg_m));
    }
  }
}

TEST(JerkyRoot, LateUpdatesDoNotShakeTheBody) {
  const Scenario smooth = Walking(Quadruped(), 1);
  const Scenario remote = smooth.EachTick([held = Root(), ticks = 0](const Cue& cue) mutable {
    if (ticks++ % 3 == 0) held = *cue.input.root;
    cue.input.root = held;
  });
  const Trace trace = Play(remote, 6s);
  ExpectSureFooted(trace);
  EXPECT_LT(WorstPop(trace).value, 2 * WorstPop(Play(smooth, 6s)).value);
  ExpectSameBitsAtEveryWidth(PlayTogether({remote, smooth.As(2)}, 3s));
}

TEST(JerkyRoot, SmoothRootIsFollowedExactly) {
  Creature held = Biped();
  held.spec.gait.root_smoothing = 0;
  const std::vector<Move> tour = {{2s, 2}, {2s, 1, 0, 90_deg_per_s}, {1s, 0, 0.4}};
  EXPECT_EQ(
      WorstDifference(Play(Following(Biped(), tour), 7s), Play(Following(held, tour), 7s)).value,
      0);
  const Trace snapped = Play(Snapping(held, 90_deg), 4s);
  EXPECT_LT(YawOffRoot(snapped, snapped.FrameAt(3.02s)), 15_deg);
}

}  // namespace
}  // namespace footfall::scenario
