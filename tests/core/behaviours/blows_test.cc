// What an impulse or a blow does to a placed body, and where a blow bends a body of either mode.
#include "tests/core/behaviours/physics_scenes.h"
#include "tests/scenario/measures.h"
#include "tests/support/matchers.h"

namespace footfall::scenario {
namespace {

using testing::HasSubstr;

constexpr Seconds kStruck = 1s;

// With enough to give the whole body that velocity.
Scenario Struck(const Scenario& scenario, const std::string& joint, const Vec3& change_mps,
                Seconds time = kStruck) {
  const Blow blow = {joint, HullOf(scenario.creature).mass_kg * change_mps};
  return scenario.At(time, [=](const Cue& cue) { cue.input.blows.push_back(blow); });
}

// How far the joint is from where it would have been.
Point Shift(const Trace& trace, const Trace& calm, std::string_view joint, Seconds time) {
  return trace.At(trace.FrameAt(time), joint) - calm.At(calm.FrameAt(time), joint);
}

void ExpectSameRoots(const Trace& trace, const Trace& calm) {
  ASSERT_EQ(trace.frames.size(), calm.frames.size());
  for (size_t i = 0; i < trace.frames.size(); ++i) {
    ASSERT_EQ(trace.frames[i].root.matrix(), calm.frames[i].root.matrix());
  }
}

TEST(BeyondWalking, PlacedBodyFlinches) {
  for (const Creature& creature : {Biped(kHumanLegs), Quadruped()}) {
    SCOPED_TRACE(creature.name);
    const Scenario standing = Standing(creature).Facing(0.7);
    const Trace calm = Play(standing, 6s);
    const Point aside = calm.frames[0].root.linear() * Point::UnitX();
    const std::string& body = calm.rig->spec.body;

    const Trace tapped = Play(Struck(standing, "head", 0.15f * aside.cast<float>()), 6s);
    const double head_m = Shift(tapped, calm, "head", kStruck + 0.1s).dot(aside);
    EXPECT_GT(head_m, 0.03 * calm.rig->leg_length);
    EXPECT_LT(Shift(tapped, calm, body, kStruck + 0.1s).norm(), head_m / 2);
    EXPECT_THAT(tapped.steps(), testing::IsEmpty());
    EXPECT_THAT(WorstDifference(tapped.During(4s), calm.During(4s)), IsUnder(1_mm));

    const Trace shoved = Play(Struck(standing, body, 2 * aside.cast<float>()), 6s);
    EXPECT_GT(Shift(shoved, calm, body, kStruck + 0.3s).dot(aside), 0.15 * calm.hip_height_m());
    EXPECT_FALSE(shoved.steps().empty());
    EXPECT_LT(Shift(shoved, calm, body, 5.9s).norm(), 20_mm);
    for (const Trace* trace : {&tapped, &shoved}) {
      ExpectSameRoots(*trace, calm);
      EXPECT_THAT(WorstSlide(*trace), IsUnder(2_mm));
      EXPECT_THAT(WorstSink(*trace), IsUnder(2_mm));
    }
  }
}

TEST(BeyondWalking, BlowBendsOnlyWhatWasStruck) {
  const Scenario standing = Standing(Biped(kHumanLegs));
  const Trace calm = Play(standing, 2s);
  const Trace trace = Play(Struck(standing, "elbow_l", {0, 0, -0.15f}), 2s);
  const double struck_m = -Shift(trace, calm, "wrist_l", kStruck + 0.1s).z();
  EXPECT_GT(struck_m, 40_mm);
  EXPECT_LT(-Shift(trace, calm, "wrist_r", kStruck + 0.1s).z(), struck_m / 2);
}

TEST(BeyondWalking, SteeredBodyFlinchesAndIsMoved) {
  const Scenario standing = Steered(Quadruped());
  const Trace calm = Play(standing, 4s);
  const Trace trace = Play(Struck(standing, "head", {1, 0, 0}), 4s);
  const Frame& frame = trace.FrameAt(kStruck + 0.1s);
  EXPECT_GT(frame.FromRoot(trace.At(frame, "head")).x(), 40_mm);
  EXPECT_GT((EndOf(trace) - EndOf(calm)).x(), 50_mm);
}

TEST(BeyondWalking, WalkerKeepsNearItsRootUnderAHailOfBlows) {
  for (const Creature& creature : {Biped(kHumanLegs), Quadruped(), Spider()}) {
    SCOPED_TRACE(creature.name);
    const auto rig = creature.Build();
    const Scenario walk = Walking(creature, 0.8).On(Hills());
    const Trace calm = Play(walk, 8s);
    const Trace trace = Play(walk.EachTick([&](const Cue& cue) {
      if (cue.time < 1s || cue.time > 3s) return;
      for (const Joint& joint : rig->skeleton.joints)
        cue.input.blows.push_back({joint.name, {9e17f, 0, 0}});
    }),
                             8s);
    ExpectSameRoots(trace, calm);
    EXPECT_LT(Shift(trace, calm, rig->spec.body, 3s).norm(), 1.2 * rig->leg_length);
    EXPECT_THAT(WorstStretch(trace), IsUnder(1_mm));
    EXPECT_LT(Shift(trace, calm, rig->spec.body, 7.9s).norm(), 0.1 * rig->leg_length);
  }
}

TEST(BeyondWalking, LightShovesAddUpAndDoNotSinkABody) {
  const Scenario standing = Standing(Biped(kHumanLegs));
  const Trace calm = Play(standing, 3s);
  for (const float newton_seconds : {20.0f, 150.0f}) {
    SCOPED_TRACE(newton_seconds);
    const Script pushing = [=](const Cue& cue) {
      if (cue.time > kStruck) cue.input.impulse = Impulse{{0, 0, -newton_seconds}};
    };
    const Trace trace = Play(standing.EachTick(pushing), 3s);
    EXPECT_FALSE(trace.steps().empty());
    EXPECT_GT(Shift(trace, calm, calm.rig->spec.body, 2.9s).y(), -0.25 * calm.rig->leg_length);
  }
}

TEST(BeyondWalking, TeleportLeavesAStaggeredBodyUpright) {
  const Scenario standing = Standing(Biped(kHumanLegs)).At(kStruck + 0.2s, [](const Cue& cue) {
    cue.input.teleport = true;
  });
  const Trace trace = Play(standing.At(kStruck, Shoved({{100, 0, 0}})), 4s);
  EXPECT_LT(Shift(trace, Play(standing, 4s), "head", 3.9s).norm(), 20_mm);
}

TEST(BeyondWalking, BlowsGiveTheSameBitsAtEveryWidth) {
  const Creature dog = Quadruped();
  ExpectSameBitsAtEveryWidth(
      PlayTogether({Struck(Walking(dog, 1), "head", {0.5f, 0, 0}).As(1), Walking(dog, 1).As(2),
                    Struck(Standing(dog), dog.Build()->spec.body, {0, 0, -2}, 0.9s).As(3)},
                   2.2s));
}

TEST(BadInput, BadBlowIsRefusedByName) {
  World world;
  TickOutputs outputs;
  StepOrThrow(world, {.spawns = {{1, Biped().Build()}}}, outputs);
  const auto refusal = [&](const std::vector<Blow>& blows) {
    EXPECT_EQ(world.Step({.creatures = {{.id = 1, .blows = blows}}}, outputs), absl::OkStatus());
    return outputs.failures.empty() ? "" : std::string(outputs.failures[0].status.message());
  };
  EXPECT_THAT(refusal({{"head"}, {"haed"}}), HasSubstr("blows[1].joint: no joint \"haed\""));
  EXPECT_THAT(refusal({{"head", {2e18f, 0, 0}}}), HasSubstr("blows[0].linear_ns: 2e+18"));
  EXPECT_THAT(refusal(std::vector<Blow>(513, {"head"})), HasSubstr("the limit is 512"));
}

}  // namespace
}  // namespace footfall::scenario
