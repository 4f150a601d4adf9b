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

Creature Blocky() { return OnBlocks(Biped(), 0.03f); }

// In the tick in which a block rocks from one edge to the other, neither is still.
void ExpectFeetHold(const Trace& trace, double tolerance_m) {
  if (trace.legs[0].joints.size() > 1) return ExpectSureFooted(trace, tolerance_m);
  const auto rocking = [&](const Frame& frame) {
    const Frame& before = *(&frame == &trace.frames.front() ? &frame : &frame - 1);
    const Marker& corner = trace.legs[0].sole[0];
    const Point moved = frame.At(corner) - before.At(corner);
    const bool stands = before.planted(0) && frame.planted(0) &&
                        trace.terrain.Clearance(frame.At(corner)) < 0.5_mm &&
                        trace.terrain.Clearance(before.At(corner)) < 0.5_mm;
    return stands ? std::hypot(moved.x(), moved.z()) : 0;
  };
  EXPECT_THAT(Most(trace, "corner", rocking), IsUnder(0.3_mm));
  EXPECT_THAT(WorstSlide(trace), IsUnder(5_mm));
  EXPECT_THAT(WorstSink(trace), IsUnder(tolerance_m));
  EXPECT_THAT(WorstHover(trace), IsUnder(tolerance_m));
  EXPECT_THAT(FewestPlants(trace), IsOver(1));
}

// How far the pelvis sees the first leg's hip from its place at rest, along the leg and across it.
std::pair<double, double> HipSlide(const Trace& trace, const Frame& frame) {
  const int hip = trace.legs[0].joints[0];
  const Point slid =
      frame.At(hip) - frame.At(trace.Mark(trace.Joint("pelvis"), trace.rest.At(hip)));
  const Point along = trace.Direction(frame, hip, Point::UnitY());
  return {slid.dot(along), slid.cross(along).norm()};
}

TEST(RealFiles, OneBoneLegWalks) {
  for (const Creature& creature : {Blocky(), WithoutKnees(Biped())}) {
    SCOPED_TRACE(creature.name);
    const Trace trace = Play(Walking(creature, 0.6), 6s).During(2s);
    ExpectFeetHold(trace, 2_mm);
    EXPECT_THAT(WorstStretch(trace), IsUnder(0.01_mm));
    const auto off_line = [&](const Frame& frame) { return HipSlide(trace, frame).second; };
    EXPECT_THAT(Most(trace, "hip", off_line), IsUnder(0.1_mm));

    const auto lean = [&](const Frame& frame) {
      return std::abs(trace.Direction(frame, trace.legs[0].joints[0], Point::UnitY()).z());
    };
    const auto height = [&](const Frame& frame) { return trace.At(frame, "pelvis").y(); };
    ASSERT_THAT(trace.WholeStances(0), testing::Not(testing::IsEmpty()));
    for (const Stance& stance : trace.WholeStances(0)) {
      const Frame& upright = *std::ranges::min_element(stance, {}, lean);
      EXPECT_GT(lean(stance.front()), 0.2);
      EXPECT_GT(height(upright), height(std::ranges::min(stance, {}, height)) + 5_mm);
      EXPECT_LT(HipSlide(trace, upright).first, 2_mm);
      EXPECT_GT(Clearance(trace, 1, upright), 10_mm) << "the other leg, as it passes";
    }
  }
}

TEST(KneelessLeg, HoldsOnAnyGround) {
  for (const Creature& creature :
       {Blocky(), OnBlocks(Quadruped(), 0.04f), WithRandomBoneAxes(WithoutKnees(Biped())),
        WithoutKnees(Quadruped()), WithoutKnees(Hexapod())}) {
    SCOPED_TRACE(creature.name);
    ExpectFeetHold(Play(Turning(creature, 0.6, 15_deg_per_s).On(Hills()), 4s).During(kWait), 5_mm);
    ExpectFeetHold(Play(Walking(creature, 0.5).On(Stairs(0.06, 0.3, 4)), 6s).During(kWait), 5_mm);
    ExpectFeetHold(Play(Walking(creature, 2.5), 4s).During(kWait), 5_mm);
  }
}

TEST(KneelessLeg, HasTheSameBitsAtEveryWidth) {
  ExpectSameBitsAtEveryWidth(
      PlayTogether({Walking(Blocky(), 0.6), Walking(WithoutKnees(Biped()), 0.6).As(2),
                    Walking(WithUnevenScale(Biped(), "pelvis", {1, 1, 0.6f}), 0.6).As(3)},
                   2s));
}

TEST(KneelessLeg, FollowsItsIkControlAndHasNoPole) {
  const Point raised_m(0.06, 0.15, 0.2);
  const Trace trace = Play(
      Standing(WithoutKnees(Calm(Biped()))).Holding({.name = "L_foot_ik", .position_m = raised_m}),
      2s);
  EXPECT_LT((trace.At(trace.frames.back(), "foot_l") - raised_m).norm(), 1_mm);
  EXPECT_EQ(std::ranges::count(trace.rig->controls, "L_hip_pole", &Control::name), 0);
}

TEST(KneelessLeg, PlaysAClip) {
  const Creature creature = WithoutKnees(Biped());
  const Quat kicked = TurnAbout(Point::UnitX(), -40_deg);
  const ClipSource source = {
      .name = "kick",
      .tracks = {{.joint = "hip_l",
                  .rotation_times_s = {0, 1, 2},
                  .rotations = {Quat::Identity(), kicked, Quat::Identity()}}}};
  const Trace trace = Play(
      Standing(creature).At(0s, PlayingBase({.clips = {{Upload(creature, source)}}, .rate = 1})),
      2s);
  const Point leg = trace.Direction(trace.FrameAt(0.99s), trace.Joint("hip_l"), Point::UnitY());
  EXPECT_NEAR(AngleBetween(leg, Point::UnitY()), 40_deg, 1_deg);
  EXPECT_THAT(WorstSink(trace), IsUnder(5_mm));
}

TEST(KneelessLeg, BareHipIsRefusedWithItsRemedy) {
  Creature creature = Biped();
  creature.AddJoint("stub", "pelvis", creature.PlaceOf("hip_l"));
  creature.spec.legs[0] = {.joints = {"stub"}};
  EXPECT_THAT(BuildRig(creature.skeleton, creature.spec).status().message(),
              HasSubstr("legs[0].joints: the leg has no length; list the joint of its foot"));
}

TEST(LegWithoutEndJoint, SkinEndsItsShin) {
  Creature ant = Hexapod();
  ant.spec = ant.Build()->spec;
  for (LegSpec& leg : ant.spec.legs) {
    const Vec3 tip = Offset(ant.PlaceOf(leg.joints[1]), ant.PlaceOf(leg.joints[2]));
    ant.skeleton.joints[ant.IndexOf(leg.joints[1])].skin_local = {tip};
    leg.joints.pop_back();
  }
  EXPECT_THAT(WorstDifference(Play(Walking(ant, 0.4), 3s), Play(Walking(Hexapod(), 0.4), 3s)),
              IsUnder(0.1_mm));
}

TEST(LegWithoutEndJoint, DetachedFootEndsItsShin) {
  const Creature whole = WithDetachedFeet(Quadruped());
  Creature bare = whole;
  for (LegSpec& leg : bare.spec.legs) leg.joints.back() = leg.detached_foot;
  const Trace trace = Play(Walking(bare, 0.8).On(Hills()), 4s).During(kWait);
  ExpectSureFooted(trace, 5_mm);
  EXPECT_THAT(WorstStretch(trace), IsUnder(0.01_mm));
}

TEST(UnevenScale, NeitherStretchesLegsNorSlidesFeet) {
  for (const Creature& creature : {WithUnevenScale(Biped(), "pelvis", {1, 1, 0.6f}),
                                   WithUnevenScale(Biped(), "root", {1.1f, 0.9f, 1}),
                                   WithUnevenScale(Quadruped(), "root", {1, 1, 1.3f})}) {
    SCOPED_TRACE(creature.name);
    const Trace trace = Play(Walking(creature, 0.6), 4s).During(kWait);
    EXPECT_THAT(WorstStretch(trace), IsUnder(0.01_mm));
    EXPECT_THAT(WorstSink(trace), IsUnder(2_mm));
    EXPECT_THAT(WorstHover(trace), IsUnder(2_mm));
    // The ball of the foot holds, and the rest of the sole shears about it as the hips turn.
    EXPECT_THAT(WorstSlide(trace), IsUnder(3_mm));
  }
}

TEST(UnevenScale, PointFeetHold) {
  ExpectSureFooted(Play(Walking(WithUnevenScale(Hexapod(), "pelvis", {1.5f, 1, 0.7f}), 0.6), 4s));
}

// The way that a limb points from its shoulder, once its creature stands at ease.
Point LimbAtEase(const Creature& creature, const std::string& limb) {
  const Trace trace = Play(Standing(creature), 1s);
  const Frame& frame = trace.frames.back();
  return (trace.At(frame, limb + "3") - trace.At(frame, limb + "1")).normalized();
}

// Adds a pair that is spread sideways, of bones that long, with a forearm that broad.
Creature WithSpreadPair(Creature creature, const std::string& stem, double bone_m, float broad_m) {
  std::erase(creature.spec.omit, BodyPart::kArms);
  for (const auto& [side, sign] : {std::pair{"_l", 1}, {"_r", -1}}) {
    std::string parent = creature.spec.spine.back();
    std::vector<std::string>& joints = creature.spec.arms.emplace_back().joints;
    for (const char* number : {"1", "2", "3"}) {
      joints.push_back(stem + side + number);
      creature.AddJoint(joints.back(), parent,
                        creature.PlaceOf(parent) + Point(sign * bone_m, 0, 0));
      parent = joints.back();
    }
    creature.skeleton.joints[creature.IndexOf(joints[1])].skin_local = {{0, 0.02f, 0.02f},
                                                                        {0, -0.02f, -broad_m}};
  }
  return creature;
}

TEST(SpreadLimb, ArmHangsAndWingFolds) {
  const Point arm = LimbAtEase(WithSpreadPair(Quadruped(), "limb", 0.1, 0.02f), "limb_l");
  EXPECT_LT(arm.y(), -0.5);
  EXPECT_GT(arm.z(), 0);
  EXPECT_LT(LimbAtEase(WithSpreadPair(Quadruped(), "limb", 0.1, 0.2f), "limb_l").z(), -0.9);
  EXPECT_LT(LimbAtEase(WithSpreadPair(Quadruped(), "limb", 0.4, 0.02f), "limb_l").z(), -0.9);
  EXPECT_LT(LimbAtEase(WithSpreadPair(Quadruped(), "wing", 0.1, 0.02f), "wing_l").z(), -0.9);
}

TEST(SpreadLimb, AngelsWingsDoNotHangAsArms) {
  EXPECT_GT(LimbAtEase(WithSpreadPair(Biped(), "limb", 0.2, 0.3f), "limb_l").x(), 0.9);
  EXPECT_LT(LimbAtEase(WithSpreadPair(Biped(), "limb", 0.2, 0.02f), "limb_l").y(), -0.9);
}

TEST(SpreadLimb, ZigzagWingFoldsOnItsOwnSide) {
  Creature dragon = WithSpreadPair(Quadruped(), "wing", 0.2, 0.2f);
  for (const auto& [side, sign] : {std::pair<std::string, int>{"_l", 1}, {"_r", -1}}) {
    const std::string wrist = "wing" + side + "3";
    dragon.skeleton.joints[dragon.IndexOf(wrist)].rest_local.translation.z() = 0.25f;
    dragon.AddJoint("tip" + side, wrist, dragon.PlaceOf(wrist) + Point(sign, 0, -0.3));
  }
  const Trace trace = Play(Standing(dragon), 1s);
  const Point span =
      trace.At(trace.frames.back(), "tip_l") - trace.At(trace.frames.back(), "wing_l1");
  EXPECT_LT(span.normalized().z(), -0.98);
}

TEST(NeckEar, StaysOnTheHeadAsItTurns) {
  Creature wolf = Quadruped();
  std::erase(wolf.spec.omit, BodyPart::kEars);
  wolf.AddJoint("ear", "neck2", wolf.PlaceOf("head") + Point(0.04, 0.08, 0));
  wolf.AddJoint("ear_tip", "ear", wolf.PlaceOf("ear") + Point(0, 0.05, 0));
  wolf.spec.ears = {{{"ear", "ear_tip"}}};
  const Trace trace = Play(
      Standing(wolf).Holding({.name = "head_fk", .rotation = TurnAbout(Point::UnitY(), 60_deg)}),
      1s);
  const Marker seat = trace.Mark(trace.Joint("head"), trace.At(trace.rest, "ear"));
  EXPECT_THAT(Drift(trace, seat), IsOver(10_mm));
  EXPECT_LT((trace.frames.back().At(seat) - trace.At(trace.frames.back(), "ear")).norm(), 0.01_mm);
}

}  // namespace
}  // namespace footfall::scenario
