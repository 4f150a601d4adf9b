// Clips that play over the gait, or are added to it.
#include <cmath>

#include "tests/scenario/clips.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"
#include "tests/scenario/turns.h"

namespace footfall::scenario {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

// The chest twists by 60° in a second, and the root lunges half a metre.
ClipSource Attack() {
  return {.name = "attack",
          .tracks = {Swinging("spine2", Vec3::UnitY(), 1s,
                              [](Seconds time) { return 60_deg * time.count(); }),
                     {.joint = "root",
                      .translation_times_s = {0, 1},
                      .translations = {Vec3::Zero(), {0, 0, 0.5}}}},
          .markers = {{"wind", 0.1f}, {"hit", 0.6f}}};
}

// It topples backwards about its heels.
ClipSource Death(const Creature& biped) {
  const auto fallen = [](Seconds time) { return -90_deg * time.count(); };
  ClipTrack pelvis = Swinging("pelvis", Vec3::UnitX(), 1s, fallen);
  pelvis.translation_times_s = pelvis.rotation_times_s;
  for (const Quat& turn : pelvis.rotations) {
    pelvis.translations.emplace_back(turn * biped.PlaceOf("pelvis").cast<float>() +
                                     Vec3(0, -0.2f * turn.x(), 0));
  }
  return {.name = "death", .tracks = {pelvis}};
}

double ChestTwist(const Trace& trace, Seconds time) {
  const Frame& frame = trace.FrameAt(time - 1s / 120.0);
  return TwistOf(LocalTurn(trace, frame, "spine2"), Point::UnitY());
}

std::vector<double> TimesOf(const Trace& trace, EventType type) {
  std::vector<double> times_s;
  for (const Event& event : trace.Events(type)) times_s.push_back(event.time_s);
  return times_s;
}

double Lunged(const Trace& trace) {
  double forward_m = 0;
  for (const Frame& frame : trace.frames) {
    for (const RootMotion& motion : frame.root_motions) forward_m += motion.shift_m.z();
  }
  return forward_m;
}

void ExpectAttackOver(const Scenario& walk) {
  const Creature& biped = walk.creature;
  const Action attack = {.slot = 3,
                         .clip = Upload(biped, Attack()),
                         .start_s = 0.2f,
                         .rate = 0.5f,
                         .mask = {{"spine1"}}};
  const Trace once = Play(walk.At(2s - 1s / 120.0 + 1s / 60.0, Acting(attack)), 5s);
  EXPECT_NEAR(ChestTwist(once, 3s), 60_deg * 0.7, 0.1_deg);
  EXPECT_THAT(TimesOf(once, EventType::kMarker), ElementsAre(DoubleNear(2.8, 1e-3)));
  EXPECT_EQ(once.Events(EventType::kMarker).at(0).marker, 1);
  EXPECT_EQ(once.Events(EventType::kMarker).at(0).slot, 3);
  EXPECT_THAT(TimesOf(once, EventType::kActionEnd), ElementsAre(DoubleNear(3.6, 1e-3)));
  EXPECT_NEAR(Lunged(once), 0.4, 1_mm);

  const Trace plain = Play(walk, 5s);
  EXPECT_THAT(WorstDifference(once.During(4.5s), plain.During(4.5s)), IsUnder(1_mm));
  for (const Leg& leg : once.legs) {
    const auto moved = [&](const Frame& frame) {
      return (leg.SoleMiddle(frame) - leg.SoleMiddle(plain.FrameAt(frame.time - frame.dt / 2)))
          .norm();
    };
    EXPECT_THAT(Most(once, leg.name, moved), IsUnder(1_mm));
  }

  Action again = {.clip = attack.clip, .ending = Ending::kLoop, .mask = attack.mask};
  const Trace looped = Play(walk.At(0s, Acting(again)), 2.5s);
  EXPECT_THAT(looped.Events(EventType::kMarker), testing::SizeIs(5));
  EXPECT_THAT(looped.Events(EventType::kActionEnd), testing::IsEmpty());
  EXPECT_NEAR(Lunged(looped), 1.25, 1_mm);
  again.ending = Ending::kHold;
  const Trace held = Play(walk.At(0s, Acting(again)).At(2s, Acting({})), 3s);
  EXPECT_NEAR(ChestTwist(held, 1.9s), 60_deg, 0.1_deg);
  EXPECT_THAT(held.Events(EventType::kActionEnd), testing::SizeIs(1));
  EXPECT_LT(std::abs(ChestTwist(held, 2.9s)), 10_deg);
}

void ExpectDeathToLetGo(const Creature& biped) {
  const Script look = [](const Cue& cue) { cue.input.look_at = LookAt{Point(3, 1, 3)}; };
  const Action death = {
      .clip = Upload(biped, Death(biped)), .ending = Ending::kHold, .lets_go = true};
  const Trace trace = Play(Standing(biped).At(0s, look).At(1s, Acting(death)), 4s);
  const Frame& dead = trace.frames.back();
  EXPECT_EQ(dead.planted_legs, 0u);
  EXPECT_THAT(EventFaults(trace), testing::IsEmpty());
  EXPECT_LT(
      AngleBetween(trace.Direction(dead, trace.Joint("head"), Point::UnitZ()), Point::UnitY()),
      0.1_deg);
  for (const char* joint : {"hip_l", "knee_l", "foot_l", "eye_l"}) {
    EXPECT_LT(LocalTurn(trace, dead, joint).angularDistance(Quat::Identity()), 0.1_deg) << joint;
  }
}

TEST(Layers, ActionPlaysOverTheGait) {
  const Scenario walk = Walking(Biped(), 0.7);
  ExpectAttackOver(walk);
  ExpectAttackOver(walk.At(0s, PlayingBase({{{Upload(Biped(), Captured(Biped(), 0.7))}}})));
  ExpectDeathToLetGo(Biped());
}

TEST(Layers, ActionCanBePlayedAgainAsItEnds) {
  const Script attack =
      Acting({.clip = Upload(Biped(), Attack()), .start_s = 0.495f, .mask = {{"spine1"}}});
  const Script again = Acting({.clip = Upload(Biped(), Attack()), .mask = {{"spine1"}}});
  const Scenario once = Standing(Biped()).At(0s, attack);
  const Seconds ends(Play(once, 1s).Events(EventType::kActionEnd).at(0).time_s);
  EXPECT_THAT(Play(once.At(ends + 1s / 60.0, again), 2s).Events(EventType::kActionEnd),
              testing::SizeIs(2));
}

TEST(Layers, AdditiveWeightScales) {
  const Creature biped = Biped();
  const auto steady = [](Seconds) { return 20_deg; };
  const auto clip = Upload(biped, {.name = "twist",
                                   .tracks = {Swinging("spine2", Vec3::UnitY(), 1s, steady),
                                              Swinging("pelvis", Vec3::UnitX(), 1s, steady),
                                              Swinging("knee_l", Vec3::UnitX(), 1s, steady)}});
  const auto adding = [&](const Scenario& scenario, float weight) {
    return Play(
        scenario.At(
            1s,
            Acting({.clip = clip, .weight = weight, .ending = Ending::kLoop, .additive = true})),
        4s);
  };
  const Scenario walk = Walking(biped, 0.7);
  EXPECT_THAT(WorstDifference(adding(walk, 0), Play(walk, 4s)), IsUnder(1e-6));
  EXPECT_NEAR(ChestTwist(adding(Standing(biped), 0.5f), 3s), 10_deg, 0.05_deg);
  EXPECT_NEAR(ChestTwist(adding(Standing(biped), 1), 3s), 20_deg, 0.05_deg);
  ExpectSureFooted(adding(walk, 1));
  const Scenario by_clip = walk.At(0s, PlayingBase({{{Upload(biped, Captured(biped, 0.7))}}}));
  EXPECT_THAT(WorstDifference(adding(by_clip, 0), Play(by_clip, 4s)), IsUnder(1e-6));
}

}  // namespace
}  // namespace footfall::scenario
