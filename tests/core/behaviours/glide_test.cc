// Bodies that move without steps.
#include <cmath>

#include "tests/core/behaviours/reactive_scenes.h"
#include "tests/scenario/gait_measures.h"

namespace footfall::scenario {
namespace {

using testing::IsEmpty;

Scenario GlidingBetween(const Scenario& scenario, Glide glide, Seconds from, Seconds to) {
  return scenario.At(from, [=](const Cue& cue) { cue.input.glide = glide; })
      .At(to, [](const Cue& cue) { cue.input.glide = Glide::kNone; });
}

// How far any sole moves over the level of the root's frame.
Measurement WorstWanderFromRoot(const Trace& trace) {
  Measurement worst;
  for (const Leg& leg : trace.legs) {
    const auto place = [&](const Frame& frame) { return frame.FromRoot(leg.SoleMiddle(frame)); };
    for (const Frame& frame : trace.frames) {
      const Point moved_m = place(frame) - place(trace.frames.front());
      worst.KeepMost(std::hypot(moved_m.x(), moved_m.z()), trace, leg.name, frame);
    }
  }
  return worst;
}

TEST(Glide, SlidingTakesNoSteps) {
  for (const Creature& creature : {Biped(), Quadruped(), Reactive(Biped()), Reactive(Hexapod())}) {
    const Scenario walk = Turning(creature, 1.2, 20_deg_per_s).AnsweredBy(Late(2));
    const Trace walking = Play(walk, 8s);
    for (const Glide glide : {Glide::kSliding, Glide::kSledding}) {
      SCOPED_TRACE(testing::Message() << creature.name << ", glide " << static_cast<int>(glide));
      const Trace trace = Play(GlidingBetween(walk, glide, 2s, 5s), 8s);
      EXPECT_THAT(trace.During(2.02s, 5s).Events(EventType::kLift), IsEmpty());
      const Trace gliding = trace.During(3.2s, 5s);
      EXPECT_THAT(gliding.steps(), IsEmpty());
      EXPECT_THAT(WorstWanderFromRoot(gliding), IsUnder(2_mm));
      EXPECT_THAT(WorstHover(gliding), IsUnder(2_mm));
      EXPECT_THAT(WorstSink(trace), IsUnder(2_mm));
      EXPECT_THAT(WorstPop(trace), IsUnder(1.5 * WorstPop(walking).value)) << "it is eased";
      EXPECT_THAT(EventFaults(trace), IsEmpty());
      ExpectSureFooted(trace.During(5.5s));
    }
  }
}

TEST(Glide, SliderIsBracedAndSledderIsLowWithItsFeetTogether) {
  const auto pose = [](Glide glide) {
    return Play(GlidingBetween(Walking(Biped(), 2), glide, 0s, 9s), 3s);
  };
  const auto apart = [](const Trace& trace) -> Point {
    const Frame& frame = trace.frames.back();
    return (trace.legs[0].SoleMiddle(frame) - trace.legs[1].SoleMiddle(frame)).cwiseAbs();
  };
  const Trace slider = pose(Glide::kSliding);
  const Trace sledder = pose(Glide::kSledding);
  const double track_m = std::abs(2 * slider.legs[0].home_m.x());
  EXPECT_GT(apart(slider).x(), track_m + 50_mm);
  EXPECT_GT(apart(slider).z(), 0.15);
  EXPECT_LT(apart(sledder).norm(), track_m);
  EXPECT_LT(HipHeightM(slider, slider.frames.back()), 0.9 * slider.hip_height_m());
  EXPECT_LT(HipHeightM(sledder, sledder.frames.back()), 0.7 * sledder.hip_height_m());
}

TEST(Glide, FeetFollowHillsAndLeaveALedge) {
  for (const Creature& creature : {Biped(), Reactive(Quadruped())}) {
    const Scenario slide = GlidingBetween(Walking(creature, 3), Glide::kSliding, 0s, 9s);
    const Trace hills = Play(slide.On(Hills()).AnsweredBy(Late(3)), 7s).During(kWait);
    EXPECT_THAT(hills.steps(), IsEmpty());
    EXPECT_THAT(WorstSoleGap(hills), IsUnder(10_mm));
    const Trace ledge = Play(slide.On(Strips({{.corners = {{-5, 0}, {4, 0}}}})), 4s);
    EXPECT_EQ(ledge.frames.back().planted_legs, 0);
    EXPECT_THAT(EventFaults(ledge), IsEmpty());
  }
}

}  // namespace
}  // namespace footfall::scenario
