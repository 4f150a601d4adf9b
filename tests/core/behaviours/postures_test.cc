// Sitting, lying, falling, eating and leaping.
#include <algorithm>
#include <bit>

#include "core/math/plain.h"
#include "core/rig/anatomy.h"
#include "core/world/world.h"
#include "tests/core/behaviours/physics_scenes.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"
#include "tests/support/matchers.h"

namespace footfall::scenario {
namespace {

using testing::HasSubstr;

Scenario Told(const Scenario& scenario, Posture posture, Seconds time) {
  return scenario.At(time, [=](const Cue& cue) { cue.input.posture = posture; });
}

// The mean height of the hips over the ground, as a share of what it is at rest.
double HipsAt(const Trace& trace, Seconds time) {
  double sum_m = 0;
  for (const Leg& leg : trace.legs)
    sum_m += trace.terrain.Clearance(trace.FrameAt(time).At(leg.joints[0]));
  return sum_m / trace.leg_count() / trace.hip_height_m();
}

Measurement LowestLegJoint(const Trace& trace) {
  Measurement least;
  for (const Frame& frame : trace.frames) {
    for (const Leg& leg : trace.legs) {
      for (const int joint : leg.joints) {
        least.KeepLeast(trace.terrain.Clearance(frame.At(joint)), trace,
                        trace.rig->skeleton.joints[joint].name, frame);
      }
    }
  }
  return least;
}

// By its trunk's hitboxes, or by the top of a thigh.
void ExpectOnTheGround(const Trace& trace, Seconds time, double most_gap_m) {
  const Trace rested = trace.During(time - 0.01s, time + 0.01s);
  double gap_m = LeastBodyGap(rested).value;
  for (const Leg& leg : trace.legs) {
    const auto thigh = std::ranges::find(trace.rig->hitboxes, leg.joints[0], &Hitbox::joint);
    gap_m = std::min(gap_m,
                     trace.terrain.Clearance(rested.frames[0].At(leg.joints[0])) - thigh->radius);
  }
  EXPECT_LT(gap_m, most_gap_m);
}

TEST(BeyondWalking, SitsAndLiesOnAnyGround) {
  for (const Creature& creature : {Biped(kHumanLegs), Quadruped(), Dog(), Spider()}) {
    for (const auto& [slope_rad, yaw_rad] :
         {std::pair{0.0, 0.0}, {15_deg, 0}, {15_deg, 180_deg}, {15_deg, 80_deg}}) {
      for (const Posture posture : {Posture::kSit, Posture::kLie, Posture::kSleep}) {
        SCOPED_TRACE(testing::Message()
                     << creature.name << " in posture " << static_cast<int>(posture) << " on "
                     << slope_rad << " at " << yaw_rad);
        const Scenario standing = Standing(creature).On(Slope(slope_rad)).Facing(yaw_rad);
        const Trace trace =
            Play(Told(Told(standing, posture, 0.5s), Posture::kStand, 4s), 7.5s).During(0.4s);
        EXPECT_LT(HipsAt(trace, 3.9s), 0.75);
        ExpectOnTheGround(trace, 3.9s, 25_mm);
        EXPECT_THAT(LeastBodyGap(trace), IsOver(-10_mm));
        EXPECT_THAT(LowestLegJoint(trace), IsOver(-5_mm));
        EXPECT_THAT(WorstSlide(trace), IsUnder(2_mm));
        EXPECT_THAT(WorstSink(trace), IsUnder(3_mm));
        EXPECT_THAT(WorstAcceleration(trace), IsUnder(150));
        EXPECT_GT(HipsAt(trace, 7.4s), 0.85);
      }
    }
  }
}

TEST(BeyondWalking, PostureChangesAtAnyMoment) {
  for (const Creature& creature : {Biped(kHumanLegs), Dog(), Spider()}) {
    SCOPED_TRACE(creature.name);
    Scenario restless = Standing(creature);
    Seconds time = 0s;
    for (const Posture posture : {Posture::kLie, Posture::kStand, Posture::kSit, Posture::kSleep,
                                  Posture::kCrouch, Posture::kSit, Posture::kStand}) {
      restless = Told(restless, posture, time += 0.55s);
    }
    const Recording recording = PlayTogether({restless, Standing(creature).As(2)}, 7s);
    ExpectSameBitsAtEveryWidth(recording);
    const Trace& trace = recording.traces[0];
    EXPECT_THAT(WorstSlide(trace), IsUnder(2_mm));
    EXPECT_THAT(LeastBodyGap(trace), IsOver(-10_mm));
    EXPECT_THAT(WorstAcceleration(trace.During(0.4s)), IsUnder(150));
    EXPECT_GT(HipsAt(trace, 6.9s), 0.9);

    // It gets up for as long as its root moves, and can walk in a crouch.
    const Scenario errand = Following(creature, {{3s}, {3s, 0.6}});
    const Trace sent = Play(Told(errand, Posture::kLie, 0.1s), 11s);
    EXPECT_LT(HipsAt(sent, 3.2s), 0.75);
    EXPECT_GT(HipsAt(sent, 5s), 0.85);
    EXPECT_LT(HipsAt(sent, 10.9s), 0.75);
    EXPECT_THAT(WorstSlide(sent), IsUnder(5_mm));
    const Trace crouched = Play(Told(errand, Posture::kCrouch, 0.1s), 8s);
    EXPECT_LT(HipsAt(crouched, 5s), 0.75);
    ExpectSureFooted(crouched);
  }
}

TEST(BeyondWalking, LiesAcrossTheEdgesOfStairs) {
  for (const Creature& creature : {Quadruped(), Biped(kHumanLegs)}) {
    SCOPED_TRACE(creature.name);
    const Scenario climbing = Walking(creature, 0.7, 4s).On(Stairs(0.08, 0.3, 10));
    const Trace trace = Play(Told(climbing, Posture::kLie, 6s), 10s).During(6s);
    EXPECT_LT(HipsAt(trace, 9.9s), 0.6);
    ExpectOnTheGround(trace, 9.9s, 50_mm);
    EXPECT_THAT(LeastBodyGap(trace), IsOver(-15_mm));
    EXPECT_THAT(WorstSlide(trace), IsUnder(2_mm));
  }
}

TEST(BeyondWalking, PersonLiesBackDownSteepStairs) {
  const Scenario climbing = Walking(Biped(kHumanLegs), 0.7, 4.3s).On(Stairs(0.17, 0.3, 10));
  const Trace trace = Play(Told(climbing, Posture::kSleep, 6s), 12s);
  EXPECT_LT(trace.terrain.Clearance(trace.At(trace.frames.back(), "head")), 0.3);
}

TEST(BeyondWalking, RunnerCollapsesTheWayThatItGoes) {
  const Trace trace = Play(Told(Walking(Biped(kHumanLegs), 3, 2.2s), Posture::kCollapse, 2s), 5s);
  const Frame& down = trace.frames.back();
  EXPECT_GT(down.FromRoot(trace.At(down, "head")).z(), 0.5);
}

TEST(BeyondWalking, CollapseComesToRest) {
  for (const Creature& creature : {Biped(kHumanLegs), Quadruped()}) {
    for (const Point& way :
         {Point(1, 0, 0), Point(-0.8, 0, 0.6), Point(0.3, 0, -0.95), Point(0.2, 0, 0.98)}) {
      for (const Scenario& body : {Standing(creature), Steered(creature).On(Slope(10_deg))}) {
        SCOPED_TRACE(testing::Message() << creature.name << " towards " << way.transpose());
        const Scenario struck = body.At(1s, [&](const Cue& cue) {
          cue.input.blows = {{"spine3", (HullOf(creature).mass_kg * 0.6 * way).cast<float>()}};
          cue.input.posture = Posture::kCollapse;
        });
        const Trace trace = Play(Told(struck, Posture::kStand, 5s), 8.5s);
        const Frame& down = trace.FrameAt(4.9s);
        const Point fell_m = trace.At(down, "spine2") - trace.At(trace.FrameAt(0.9s), "spine2");
        EXPECT_GT(fell_m.dot(way), 0.2 * trace.hip_height_m());
        EXPECT_LT(trace.terrain.Clearance(trace.At(down, "head")), 0.35 * trace.hip_height_m());
        ExpectOnTheGround(trace, 4.9s, 25_mm);
        EXPECT_EQ(down.planted_legs, 0);
        EXPECT_THAT(Drift(trace.During(4s, 5s), {trace.Joint("head")}), IsUnder(2_mm));
        EXPECT_THAT(LeastBodyGap(trace.During(0.5s)), IsOver(-15_mm));
        EXPECT_THAT(LowestLegJoint(trace.During(0.5s)), IsOver(-10_mm));
        EXPECT_EQ(trace.Events(EventType::kLand).size(), 1);
        EXPECT_GT(HipsAt(trace, 8.4s), 0.9);
        EXPECT_EQ(std::popcount(trace.frames.back().planted_legs), trace.leg_count());
      }
    }
  }
}

// With a neck and a muzzle as long as a dog's.
Creature Grazer() {
  Creature creature = Quadruped();
  creature.AddJoint("muzzle", "head", creature.PlaceOf("head") + Point(0, -0.03, 0.17));
  return creature;
}

TEST(BeyondWalking, MouthReachesItsFood) {
  struct Meal {
    Creature creature;
    Point food_m;
    double slope_rad = 0;
  };
  for (const auto& [creature, food_m, slope_rad] :
       {Meal{Grazer(), {0, 0.01, 0.5}}, Meal{Grazer(), {0.15, 0.01, 0.42}},
        Meal{Grazer(), {0, 0.11, 0.55}, 10_deg}, Meal{Grazer(), {-0.2, 0.4, 0.65}},
        Meal{Grazer(), {0, 0.95, 0.5}}, Meal{Spider(), {0.05, 0.02, 0.33}},
        Meal{Biped(kHumanLegs), {0.05, 0.85, 0.5}}}) {
    SCOPED_TRACE(testing::Message() << creature.name << " at " << food_m.transpose());
    const Scenario eating =
        Standing(creature)
            .On(Slope(slope_rad))
            .At(0.5s, [at = food_m](const Cue& cue) { cue.input.mouth_at = {at}; })
            .At(3.5s, [](const Cue& cue) { cue.input.mouth_at = MouthAt(); });
    const Recording recording = PlayTogether({eating}, 6s);
    ExpectSameBitsAtEveryWidth(recording);
    const Trace trace = recording.traces[0].During(0.4s);
    const int head = trace.Joint("head");
    const Point mouth_m = ToEigen(trace.rig->anatomy->pose_rig.contact.mouth).cast<double>();
    const Marker mouth = trace.Mark(head, trace.rest.At(head) + mouth_m);
    EXPECT_THAT(
        Most(trace.During(2.5s, 3.5s), "mouth",
             [&, at = food_m](const Frame& frame) { return (frame.At(mouth) - at).norm(); }),
        IsUnder(20_mm));
    EXPECT_LT((trace.frames.back().At(mouth) - trace.frames.front().At(mouth)).norm(), 20_mm);
    EXPECT_THAT(WorstSlide(trace), IsUnder(2_mm));
    EXPECT_THAT(WorstHover(trace), IsUnder(2_mm));
    EXPECT_THAT(WorstAcceleration(trace), IsUnder(60));
  }
}

TEST(BeyondWalking, HeadStaysOutOfTheBodyForFoodBehindIt) {
  const Trace trace = Play(
      Standing(Grazer()).At(0.5s, [](const Cue& cue) { cue.input.mouth_at = {Point(0.1, 0, -2)}; }),
      3s);
  const Frame& last = trace.frames.back();
  EXPECT_GT(trace.At(last, "head").z(), last.At(trace.legs[0].joints[0]).z() - 0.1);
}

TEST(BeyondWalking, LeapGathersAndLandsOnItsMark) {
  constexpr Seconds kTold = 1s;
  constexpr Seconds kFlies = kTold + 0.5s;
  constexpr Seconds kLands = kFlies + 0.7s;
  const Terrain bank = Strips({{.corners = {{-20, 0}, {1.1, 0}, {1.1, 0.25}, {5.1, 1.25}}}});
  const Point mark_m(0.3, 0.45, 1.9);
  const Script tell = [&](const Cue& cue) {
    cue.input.leap = {.landing_m = mark_m, .takes_off_in_s = 0.5f, .lands_in_s = 1.2f};
  };
  const Script throw_root = [&](const Cue& cue) {
    const double share = std::clamp((cue.time - kFlies) / (kLands - kFlies), 0.0, 1.0);
    cue.input.root->position_m = mark_m * share + Point(0, 2.4 * share * (1 - share), 0);
  };
  for (const Creature& creature : {Biped(kHumanLegs), Dog(), Spider()}) {
    for (const Scenario& body : {Steered(creature), Standing(creature).EachTick(throw_root)}) {
      SCOPED_TRACE(creature.name + (body.mode == BodyMode::kSteered ? ", steered" : ", placed"));
      const Trace trace = Play(body.On(bank).At(kTold + 0.001s, tell), 4.5s);
      EXPECT_LT(HipsAt(trace, kFlies - 0.15s), HipsAt(trace, kTold) - 0.2);
      EXPECT_EQ(trace.FrameAt(kFlies + 0.3s).planted_legs, 0);
      const std::vector<Event> landings = trace.Events(EventType::kLand);
      ASSERT_EQ(landings.size(), 1);
      EXPECT_NEAR(landings[0].time_s, kLands.count(), 0.04);
      EXPECT_LT((landings[0].position_m - mark_m).norm(), 0.12);
      EXPECT_FALSE(landings[0].guessed);
      EXPECT_LT((trace.frames.back().root.translation() - mark_m).norm(), 0.15);

      // Its feet are out in front, and over the slope, before it lands.
      const Frame& reaching = trace.FrameAt(kLands - 0.12s);
      const Leg& leg = trace.legs[0];
      EXPECT_GT(reaching.FromRoot(leg.SoleMiddle(reaching)).z(),
                leg.home_m.z() + 0.1 * trace.rig->leg_length);
      EXPECT_LT(HipsAt(trace, kLands + 0.15s), HipsAt(trace, 4.4s) - 0.1);
      EXPECT_THAT(WorstSink(trace.During(kLands - 0.1s)), IsUnder(20_mm));
      EXPECT_THAT(WorstSlide(trace.During(kLands + 0.2s)), IsUnder(2_mm));
    }
  }
}

TEST(BeyondWalking, SteeredBodyTimesItsOwnLeap) {
  const Point mark_m(-1, 0, 3.5);
  const Trace trace =
      Play(Steered(Dog())
               .At(0.1s,
                   [](const Cue& cue) {
                     cue.input.intent = {{0, 0, 1.5f}};
                   })
               .At(1s, [&](const Cue& cue) { cue.input.leap = {mark_m + Point(0, 0.1, 0)}; }),
           4s);
  ASSERT_EQ(trace.Events(EventType::kLand).size(), 1);
  EXPECT_LT((trace.Events(EventType::kLand)[0].position_m - mark_m).norm(), 0.12);
  EXPECT_GT(trace.frames.back().root.translation().z(), 5);
}

TEST(BeyondWalking, WhatABodyCannotDoFailsAlone) {
  World world;
  TickOutputs outputs;
  StepOrThrow(world,
              {.spawns = {{1, LongSnake().Build()},
                          {2, Dog().Build(), {}, 1, BodyMode::kSteered},
                          {3, Centipede().Build()},
                          {4, Tentacle(3, 0.1).Build()}}},
              outputs);
  const auto refusal = [&](const CreatureInput& input) {
    EXPECT_TRUE(world.Step({.creatures = {input, {.id = 2, .hidden = true}}}, outputs).ok());
    return outputs.failures.size() == 1 ? outputs.failures[0].status.ToString() : "no one failure";
  };
  EXPECT_THAT(refusal({.id = 1, .posture = Posture::kSit}),
              HasSubstr("posture: a body without legs cannot"));
  EXPECT_THAT(refusal({.id = 1, .clings = true}), HasSubstr("clings: a body without legs"));
  EXPECT_THAT(refusal({.id = 3, .leap = Leap()}), HasSubstr("leap: a long body"));
  EXPECT_THAT(refusal({.id = 4, .mouth_at = MouthAt{Point::Zero()}}),
              HasSubstr("no head that turns"));
  EXPECT_THAT(refusal({.id = 2, .leap = Leap{.takes_off_in_s = 1, .lands_in_s = 0.5f}}),
              HasSubstr("leap.lands_in_s"));
  EXPECT_THAT(refusal({.id = 2, .leap = Leap{.platform = 7}}), HasSubstr("leap.platform"));
  EXPECT_THAT(refusal({.id = 2, .posture = Posture::kCollapse, .leap = Leap()}),
              HasSubstr("it has collapsed"));
  EXPECT_THAT(refusal({.id = 1, .root = Root{.tilt = Quat(0, 0, 0, 0)}}),
              HasSubstr("root.tilt: has no length"));
}

}  // namespace
}  // namespace footfall::scenario
