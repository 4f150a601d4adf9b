// Controls on odd rigs, and in odd orders.
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"
#include "tests/scenario/turns.h"

namespace footfall::scenario {
namespace {

std::string WhyRefused(const Creature& creature) {
  return std::string(BuildRig(creature.skeleton, creature.spec).status().message());
}

TEST(ControlRig, ArmWithoutLengthHasOnlyFk) {
  Creature biped = Biped();
  biped.skeleton.joints[biped.IndexOf("elbow_l")].rest_local.translation.setZero();
  biped.spec.touch.enabled = true;
  const Trace trace =
      Play(Standing(biped).Holding({.name = "R_wrist_ik", .position_m = Point(0, 1, 0.3)}), 1s);
  EXPECT_EQ(trace.ControlNamed("L_elbow_fk").joint, biped.IndexOf("elbow_l"));
  EXPECT_THAT(trace.rig->controls,
              testing::Not(testing::Contains(testing::Field(&Control::name, "L_wrist_ik"))));
}

TEST(ControlRig, EffectorThatCannotActIsRefused) {
  Creature biped = Biped();
  biped.spec.full_body.effectors = {{"drag", "root"}};
  EXPECT_THAT(WhyRefused(biped),
              testing::HasSubstr("effectors[0].joint: \"root\" only follows others"));
  biped.spec.full_body = {.passes = 1, .effectors = {{"wave", "wrist_l", 2}}};
  EXPECT_THAT(WhyRefused(biped), testing::HasSubstr("\"wave\" would do nothing"));
}

TEST(ControlRig, OrderBehindAWithdrawnSwitchIsDropped) {
  const Script change_mind = [](const Cue& cue) {
    cue.tick.creatures.push_back(
        {.id = cue.input.id,
         .channels = {{"L_wrist_use_ik", 1}},
         .controls = {{.name = "L_wrist_ik", .position_m = Point(0.2, 1, 0.2)}}});
    cue.input.channels = {{"L_wrist_use_ik"}};
  };
  const Scenario stand = Standing(Calm(Biped())).Setting({"head_in_world", 1}, 2s);
  EXPECT_THAT(WorstDifference(Play(stand.At(0.5s, change_mind), 3s), Play(stand, 3s)),
              IsUnder(0.01_mm));
}

TEST(ControlRig, EasedStreamReportsItsMiss) {
  const auto far = [](Seconds time) {
    return ControlInput{
        .name = "L_wrist_ik", .position_m = Point(3, 1, time.count()), .ease_s = 0.1f};
  };
  const Trace trace = Play(Standing(Biped()).Moving(far), 1s);
  EXPECT_GT(trace.MissOf(trace.frames.back(), "L_wrist_ik"), 2);
}

TEST(Reach, ChainPastTheHeadKeepsFeetAndLimits) {
  Creature quadruped = Calm(Quadruped());
  quadruped.spec.reaches = {{"sniff", {"spine2", "spine3", "neck1", "neck2", "head", "crown"}}};
  quadruped.spec.full_body.bones = {{.joint = "spine3", .cone_deg = 1, .twist_deg = 1}};
  const Trace trace =
      Play(Standing(quadruped).Holding({.name = "sniff", .position_m = Point(0.1, 0.5, 0.55)}), 2s);
  EXPECT_GT((trace.At(trace.frames.back(), "crown") - trace.At(trace.rest, "crown")).norm(), 0.1);
  EXPECT_THAT(WorstSlide(trace), IsUnder(1_mm));
  EXPECT_LT(AngleApart(LocalTurn(trace, trace.frames.back(), "spine3"), Quat::Identity()), 1.5_deg);
}

TEST(Reach, LegThatReachesMakesNoFootsteps) {
  Creature biped = Biped();
  biped.spec.reaches = {{"kick", {"hip_l", "knee_l", "foot_l"}}};
  const Trace trace =
      Play(Walking(biped, 0.6).Holding({.name = "kick", .position_m = Point(0.06, 0.4, 0.3)}), 4s);
  EXPECT_THAT(trace.During(1s).Events(EventType::kPlant, 0), testing::IsEmpty());
  EXPECT_THAT(trace.During(1s).Events(EventType::kPlant, 1), testing::Not(testing::IsEmpty()));
}

TEST(FullBody, LimitsHoldOnEyesAndTails) {
  Creature quadruped = Quadruped();
  quadruped.spec.full_body.bones = {{.joint = "eye_l", .cone_deg = 2, .twist_deg = 0},
                                    {.joint = "tail3", .cone_deg = 2, .twist_deg = 0}};
  const Script look = [](const Cue& cue) { cue.input.look_at = LookAt{Point(5, 0.5, 0)}; };
  const Trace trace = Play(Turning(quadruped, 1, 90_deg_per_s).At(0s, look), 3s);
  for (const char* joint : {"eye_l", "tail3"}) {
    const auto turned = [&](const Frame& frame) {
      return AngleApart(LocalTurn(trace, frame, joint), Quat::Identity());
    };
    EXPECT_NEAR(Most(trace, joint, turned).value, 2_deg, 0.1_deg) << joint;
  }
}

}  // namespace
}  // namespace footfall::scenario
