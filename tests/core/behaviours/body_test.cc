// What moves the whole body: jumps, platforms, teleports and intents.
#include <algorithm>
#include <cmath>

#include "tests/core/behaviours/jump.h"
#include "tests/core/behaviours/physics_scenes.h"
#include "tests/scenario/gait_measures.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

// The most that a joint moves in one tick, as the root sees it.
Measurement FastestFromRoot(const Trace& trace, std::string_view joint) {
  const auto place = [&, index = trace.Joint(joint)](size_t i) {
    return trace.frames[i].FromRoot(trace.frames[i].At(index));
  };
  Measurement fastest;
  for (size_t i = 1; i < trace.frames.size(); ++i) {
    fastest.KeepMost((place(i) - place(i - 1)).norm(), trace, joint, trace.frames[i]);
  }
  return fastest;
}

void ExpectCleanTeleport(Seconds at, bool announced) {
  const Point jump_m(100, 0.2, 0);
  const Strip raised = {.corners = {{-20, jump_m.y()}, {20, jump_m.y()}}, .right_x_m = 50};
  const Scenario walk = Walking(WithEars(Quadruped()), 0.9)
                            .On(Strips({{.left_x_m = 50}, raised}))
                            .AnsweredBy(Late(6));
  const Script move = [&](const Cue& cue) {
    if (cue.time > at) cue.input.root->position_m += jump_m;
  };
  const Script announce = [&](const Cue& cue) { cue.input.teleport = announced; };
  const Trace trace = Play(walk.EachTick(move).At(at, announce), 6s);
  const Trace after = trace.During(at);

  EXPECT_TRUE(after.frames.front().cut);
  EXPECT_EQ(std::ranges::count(trace.frames, true, &Frame::cut), 2) << "one is the spawn";
  EXPECT_THAT(after.frames.front().events, IsEmpty());
  for (const Event& step : after.steps()) {
    EXPECT_NEAR(step.position_m.x(), jump_m.x(), 0.5);
    EXPECT_NEAR(step.position_m.y(), jump_m.y(), 1_mm);
  }
  ExpectSureFooted(after);
  for (const char* joint : {"tail4", "ear_l2"}) {
    const double usual_m = FastestFromRoot(trace.During(0s, at), joint).value;
    EXPECT_THAT(FastestFromRoot(after, joint), IsUnder(2 * usual_m));
  }
  for (const char* joint : {"eye_l", "ear_l2"}) {
    const auto turned = [&](const Frame& frame) {
      return AngleBetween(trace.Direction(frame, trace.Joint(joint), Point::UnitZ()),
                          trace.Direction(frame, trace.Joint("head"), Point::UnitZ()));
    };
    const double usual_rad = Most(trace.During(0s, at), joint, turned).value;
    EXPECT_THAT(Most(after, joint, turned), IsUnder(2 * usual_rad));
  }
}

TEST(Body, FallAndLandEventsNameTheirGround) {
  const Terrain cliff = Strips({{.corners = {{-5, 0}, {2, 0}}, .surface = 3},
                                {.corners = {{2, -4}, {30, -4}}, .surface = 4}});
  for (const Creature& creature : {Biped(), Quadruped()}) {
    SCOPED_TRACE(creature.name);
    const Trace jump = Play(Standing(creature).On(cliff).EachTick(Jump{.from = 1.005s}), 3s);
    EXPECT_EQ(jump.Events(EventType::kFall).at(0).surface, 3);
    EXPECT_EQ(jump.Events(EventType::kLand).at(0).surface, 3);
    EXPECT_FALSE(jump.Events(EventType::kLand).at(0).guessed);
    for (const float speed_mps : {1.0f, 4.0f}) {
      for (const int late : {0, 3}) {
        const Scenario off = Steered(creature).On(cliff).AnsweredBy(Late(late));
        const Trace fall = Play(off.At(0s, Wanting({0, 0, speed_mps})), 5s);
        EXPECT_EQ(fall.During(1.5s).Events(EventType::kLand).at(0).surface, 4)
            << speed_mps << ", " << late;
      }
    }
  }
}

TEST(Body, PlacedBodyJumpsAndLands) {
  const Jump jump = {.from = 1.005s};
  for (const Creature& creature : {Biped(), Quadruped()}) {
    SCOPED_TRACE(creature.name);
    const Trace trace = Play(Standing(creature).EachTick(jump), 5s);
    const Trace flight = trace.During(jump.from + 1s / 60.0, jump.lands());
    EXPECT_THAT(Most(flight, "planted legs", &Frame::planted_legs), IsUnder(1));
    EXPECT_THAT(flight.Events(EventType::kPlant), IsEmpty());
    EXPECT_THAT(EventFaults(trace), IsEmpty());

    const std::vector<Event> landings = trace.Events(EventType::kLand);
    ASSERT_THAT(landings, SizeIs(1));
    EXPECT_NEAR(landings[0].time_s, jump.lands().count(), 2.0 / 60);
    EXPECT_NEAR(landings[0].impact_speed_mps / jump.speed_mps, 1, 0.05);

    const auto hips_m = [&](const Frame& frame) { return HipHeightM(trace, frame); };
    const double standing_m = hips_m(trace.FrameAt(0.9s));
    const Trace after = trace.During(jump.lands());
    EXPECT_THAT(Least(after, "hips", hips_m), IsUnder(0.9 * standing_m));
    EXPECT_NEAR(hips_m(trace.frames.back()), standing_m, 2_mm);
    EXPECT_THAT(WorstSink(trace), IsUnder(2_mm));
    EXPECT_THAT(WorstSoleGap(trace.During(4s)), IsUnder(2_mm));
  }
}

TEST(Body, RiderTakesNoSteps) {
  for (const int delay_ticks : {0, 6}) {
    SCOPED_TRACE(testing::Message() << "answers " << delay_ticks << " ticks late");
    const Scenario ride = Standing(Quadruped()).On(Turntable(30_deg_per_s, 2));
    const Trace trace = Play(ride.AnsweredBy(Late(delay_ticks)), 10s);
    EXPECT_THAT(trace.steps(), IsEmpty());
    for (const Leg& leg : trace.legs) EXPECT_THAT(Drift(trace, leg.sole.front()), IsUnder(1_mm));
  }
}

TEST(Body, TeleportIsClean) {
  for (const Seconds at : {2.54s, 2.61s, 2.68s}) {
    for (const bool announced : {true, false}) {
      SCOPED_TRACE(testing::Message() << "at " << at.count() << " s, announced: " << announced);
      ExpectCleanTeleport(at, announced);
    }
  }
}

TEST(Body, FarFromOriginMatchesOrigin) {
  for (const Creature& creature : {Biped(), Quadruped()}) {
    const Scenario creep = Walking(creature, 0.2).Facing(70_deg).On(Hills());
    const Trace far = Play(creep.On(Stage{.origin_m = {100'000, 0, 0}}), 10s);
    EXPECT_THAT(FewestPlants(far), IsOver(2));
    EXPECT_THAT(WorstDifference(far, Play(creep, 10s)), IsUnder(0.1_mm));
  }
}

}  // namespace
}  // namespace footfall::scenario
