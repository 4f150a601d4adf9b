#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "tests/scenario/clips.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"
#include "tests/scenario/quirks.h"
#include "tests/scenario/turns.h"

namespace footfall::scenario {
namespace {

using testing::HasSubstr;

// How far the skin at the end of any bone is from its ankle.
Measurement WorstSpanGap(const Trace& trace) {
  Measurement gap;
  for (const Leg& leg : trace.legs) {
    const Marker end = trace.Mark(leg.joints[0], trace.rest.At(leg.joints[1]));
    for (const Frame& frame : trace.frames) {
      gap.KeepMost((frame.At(end) - frame.At(leg.joints[1])).norm(), trace, leg.name, frame);
    }
  }
  return gap;
}

FrameMeasure StretchOfFirstLeg(const Trace& trace) {
  const auto length = [&trace](const Frame& frame) {
    return (frame.At(trace.legs[0].joints[0]) - frame.At(trace.legs[0].joints[1])).norm();
  };
  return [&trace, length](const Frame& frame) { return length(frame) / length(trace.rest); };
}

TEST(ReactiveStepping, StretchyLegSpansToItsFoot) {
  const Creature duck = WithStretchyLegs(Biped());
  for (const Creature& creature :
       {duck, WithRandomBoneAxes(duck), InReverseOrder(duck), WithStretchyLegs(Biped(), "pelvis"),
        UnderArmature(duck, 0.01f, TurnAbout(Point::UnitX(), 90_deg)),
        WithStretchyLegs(Quadruped()), WithStretchyLegs(Hexapod())}) {
    SCOPED_TRACE(creature.name);
    const Trace trace = Play(Turning(creature, 0.8, 15_deg_per_s).On(Hills()), 4s).During(kWait);
    ExpectSureFooted(trace, 5_mm);
    EXPECT_THAT(WorstSpanGap(trace), IsUnder(0.1_mm));
    EXPECT_THAT(Most(trace, "stretch", StretchOfFirstLeg(trace)), IsOver(1.03));
    EXPECT_THAT(Least(trace, "stretch", StretchOfFirstLeg(trace)), IsUnder(0.97));
    const int foot = trace.legs[0].joints[1];
    const auto swollen = [&](const Frame& frame) {
      const Eigen::Matrix3d map =
          frame.joints[foot].linear() * trace.rest.joints[foot].linear().inverse();
      return (map.transpose() * map - Eigen::Matrix3d::Identity()).norm();
    };
    EXPECT_THAT(Most(trace, "foot", swollen), IsUnder(1e-4));
  }
}

TEST(StretchyLeg, BodyDoesNotSagToALowFoot) {
  const Terrain kerb =
      Strips({{.right_x_m = 0},
              {.corners = {{-kTerrainEdgeM, -0.12}, {kTerrainEdgeM, -0.12}}, .left_x_m = 0}});
  const auto sunk_m = [&](const Creature& creature) {
    const Trace trace = Play(Standing(creature).On(kerb).RootOn(Flat()), 2s).During(1.5s);
    EXPECT_THAT(WorstSoleGap(trace), IsUnder(2_mm));
    return (trace.At(trace.rest, "pelvis") - trace.At(trace.frames.back(), "pelvis")).y();
  };
  EXPECT_NEAR(sunk_m(WithStretchyLegs(Biped())), 60_mm, 2_mm);  // To the mean of the ground.
  EXPECT_GT(sunk_m(Biped()), 100_mm);
}

TEST(StretchyLeg, IkControlStretchesItAndLeavesTheBody) {
  const Point far_m(0.3, 0.3, 0.9);
  const Trace trace = Play(Standing(WithStretchyLegs(Calm(Biped())))
                               .Holding({.name = "L_foot_ik", .position_m = far_m}, 0.5s)
                               .Holding({.name = "L_foot_ik", .position_m = Point(0, 0.3, 9)}, 2s),
                           3s);
  const Frame& held = trace.FrameAt(1.9s);
  EXPECT_LT((trace.At(held, "foot_l") - far_m).norm(), 1_mm);
  EXPECT_LT(trace.MissOf(held, "L_foot_ik"), 1_mm);
  EXPECT_THAT(Drift(trace, {trace.Joint("pelvis")}), IsUnder(1_mm));
  EXPECT_THAT(WorstSpanGap(trace), IsUnder(0.1_mm));
  EXPECT_NEAR(StretchOfFirstLeg(trace)(trace.frames.back()), 4, 0.001);
  EXPECT_GT(trace.MissOf(trace.frames.back(), "L_foot_ik"), 6);
}

TEST(StretchyLeg, SwitchesAndFkKeepItsFootOn) {
  const Trace trace =
      Play(Standing(WithStretchyLegs(Calm(Biped())))
               .Setting({"L_foot_use_ik", 1}, 0.3s)
               .Setting({"L_foot_use_ik", 0}, 0.6s)
               .Holding({.name = "L_hip_fk", .rotation = TurnAbout(Point::UnitX(), -40_deg)}, 1s),
           2s);
  EXPECT_THAT(Drift(trace.During(0.1s, 0.99s), {trace.Joint("foot_l")}), IsUnder(1_mm));
  EXPECT_GT(trace.At(trace.frames.back(), "foot_l").z(), 0.25);
  EXPECT_THAT(WorstSpanGap(trace), IsUnder(0.1_mm));
}

TEST(StretchyLeg, SpansToWhereAClipPutsItsFoot) {
  const Creature duck = WithStretchyLegs(Biped());
  const Vec3 rest = duck.PlaceOf("foot_l").cast<float>();
  const Vec3 kick(0.1f, 0.3f, 0.7f);
  const ClipSource source = {.name = "kick",
                             .tracks = {{.joint = "foot_l",
                                         .translation_times_s = {0, 1, 2},
                                         .translations = {rest, rest + kick, rest}}}};
  const Trace trace =
      Play(Standing(duck).At(0s, PlayingBase({.clips = {{Upload(duck, source)}}, .rate = 1})), 2s);
  const Frame& kicking = trace.FrameAt(0.99s);
  EXPECT_LT((trace.At(kicking, "foot_l") - (rest + kick).cast<double>()).norm(), 1_mm);
  EXPECT_GT(StretchOfFirstLeg(trace)(kicking), 1.4);
  EXPECT_THAT(WorstSpanGap(trace), IsUnder(0.1_mm));
  EXPECT_THAT(Drift(trace, {trace.Joint("pelvis")}), IsUnder(1_mm));
}

TEST(StretchyLeg, TheRestOfTheSpecIsFound) {
  Creature creature = WithoutSpec(WithStretchyLegs(Biped()));
  creature.spec.legs = {{.joints = {"hip_l", "foot_l"}, .stretchy = true},
                        {.joints = {"hip_r", "foot_r"}, .stretchy = true}};
  const std::shared_ptr<const Rig> rig = creature.Build();
  EXPECT_EQ(rig->spec.body, "pelvis");
  EXPECT_EQ(rig->spec.head, "head");
  EXPECT_EQ(rig->spec.legs[0].toe, "toe_l");
  EXPECT_THAT(rig->scaled_joints,
              testing::ElementsAre(creature.IndexOf("hip_l"), creature.IndexOf("hip_r")));
  EXPECT_EQ(BuildRig(creature.skeleton, rig->spec).value().id, rig->id);
  ExpectSureFooted(Play(Walking(creature, 0.8), 3s));
}

TEST(StretchyLeg, BadLegIsRefusedByName) {
  const auto refusal = [](Creature creature, const LegSpec& leg) {
    creature.spec.legs[0] = leg;
    return std::string(BuildRig(creature.skeleton, creature.spec).status().message());
  };
  const Creature duck = WithStretchyLegs(Biped());
  EXPECT_THAT(refusal(Biped(), {.joints = {"hip_l", "foot_l"}, .stretchy = true}),
              HasSubstr(R"(legs[0].joints[1]: "foot_l" hangs from "hip_l")"));
  EXPECT_THAT(refusal(Biped(), {.joints = {"hip_l", "knee_l", "foot_l"}, .stretchy = true}),
              HasSubstr("legs[0].joints: a stretchy leg has two"));
  EXPECT_THAT(refusal(Biped(), {.joints = {"foot_l", "hip_l"}, .stretchy = true}),
              HasSubstr("list the bone first"));
  EXPECT_THAT(refusal(duck, {.joints = {"neck1", "foot_l"}, .stretchy = true}), HasSubstr("neck1"));
  EXPECT_THAT(
      refusal(duck, {.joints = {"hip_l", "foot_l"}, .twist_joints = {"knee_l"}, .stretchy = true}),
      HasSubstr("legs[0].twist_joints"));
  Creature folded = duck;
  folded.AddJoint("stump", "root", folded.PlaceOf("hip_l"));
  EXPECT_THAT(refusal(folded, {.joints = {"hip_l", "stump"}, .stretchy = true}),
              HasSubstr("legs[0].joints: the foot rests on the hip"));
}

}  // namespace
}  // namespace footfall::scenario
