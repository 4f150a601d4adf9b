// Legs that are hard to find, and what auto-rigging says when it cannot be sure.
#include <gmock/gmock.h>

#include "core/math/rotation.h"
#include "core/rig/rebuild_rig.h"
#include "core/rig/rig.h"
#include "tests/core/rig/auto/sketch.h"

namespace footfall::sketch {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

std::vector<std::string> LegsOf(const Sketch& sketch) {
  EXPECT_EQ(BuildRig(sketch.skeleton(), {}).status(), absl::OkStatus());
  return Legs(RigNameless(sketch.skeleton()).spec);
}

auto AreThighShinAndFoot() { return ElementsAre("thigh_l shin_l foot_l", "thigh_r shin_r foot_r"); }

void AddLeg(Sketch& sketch, const std::string& mount, const std::string& name, const Vec3& hip) {
  sketch.Chain(mount, {{name + "1", hip},
                       {name + "2", {hip.x(), hip.y() / 2, hip.z() + 0.03f}},
                       {name + "3", {hip.x(), 0.03f, hip.z()}}});
}

// Its legs are a hip and a knee, and only skin goes on to the floor.
Sketch TiplessAnt() {
  Sketch ant = Sketch().Chain("", {{"body", {0, 0, 0}}, {"head", {0, 0.05f, 0.35f}}});
  const std::map<std::string, float> legs = {{"a", 0.2f}, {"b", 0.0f}, {"c", -0.2f}};
  for (const auto& [leg, z] : legs) {
    ant.Pair("body", {{leg + "1", {0.1f, 0, z}}, {leg + "2", {0.3f, 0.05f, 1.8f * z}}});
  }
  ant.Flesh();
  for (const auto& [leg, z] : legs) ant.FleshPairTo(leg + "2", {0.45f, -0.4f, 3 * z});
  return ant;
}

Sketch SpreadBug() {
  Sketch bug = Sketch().Chain("", {{"body", {0, 0.15f, 0}}, {"head", {0, 0.17f, 0.55f}}});
  for (const auto& [leg, z] : {std::pair<std::string, float>{"a", 0.3f}, {"b", 0}, {"c", -0.3f}}) {
    bug.Pair("body", {{leg + "1", {0.2f, 0.15f, z}},
                      {leg + "2", {0.5f, 0.15f, 2 * z}},
                      {leg + "3", {0.8f, 0.15f, 3 * z}}});
  }
  return bug.Flesh().Skin("body", {{0.2f, 0, 0.4f}, {-0.2f, 0, -0.4f}});
}

TEST(OddLegs, SkinShowsWhereAShinEnds) {
  const Sketch ant = TiplessAnt();
  EXPECT_THAT(LegsOf(ant), AllOf(SizeIs(6), Contains("a1_l a2_l"), Contains("c1_r c2_r")));
  const Rig rig = BuildRig(ant.skeleton(), {}).value();
  EXPECT_EQ(rig.spec.up, Vec3::UnitY());
  EXPECT_EQ(rig.spec.legs[0].foot_kind, FootKind::kPoint);
  EXPECT_NEAR(StandingPlace(rig, "body").y(), 0.4f, 1e-3f);
}

TEST(OddLegs, LooseFootEndsAShinWithOrWithoutSkin) {
  Sketch person = Torso()
                      .Pair("pelvis", {{"thigh", {0.1f, 0.9f, 0}}, {"shin", {0.1f, 0.5f, 0.05f}}})
                      .Pair("root", {{"foot", {0.1f, 0.06f, 0}}});
  EXPECT_THAT(LegsOf(person), AreThighShinAndFoot());
  person.Flesh().FleshPairTo("shin", {0.1f, 0.12f, 0});
  EXPECT_THAT(LegsOf(person), AreThighShinAndFoot());
  EXPECT_EQ(RigNameless(person.skeleton()).spec.legs.at(1).detached_foot, "foot_r");
}

TEST(OddLegs, OneBoneIsALeg) {
  const Sketch toy =
      Torso().Pair("root", {{"leg", {0.1f, 0.9f, 0}}}).Flesh().FleshPairTo("leg", {0.1f, 0, 0});
  EXPECT_THAT(LegsOf(toy), ElementsAre("leg_l", "leg_r"));
}

TEST(OddLegs, FootIsNotTakenForAShin) {
  const Sketch stiff = Torso().Pair(
      "pelvis", {{"leg", {0.1f, 0.9f, 0}}, {"foot", {0.1f, 0.1f, 0}}, {"end", {0.1f, 0, 0.3f}}});
  EXPECT_THAT(LegsOf(stiff), ElementsAre("leg_l foot_l", "leg_r foot_r"));
}

TEST(OddLegs, SceneryDoesNotLowerTheFloor) {
  const Sketch statue = Person().Flesh().Skin("pelvis", {{1, -0.8f, 1}, {-1, -0.8f, -1}});
  EXPECT_THAT(LegsOf(statue), AreThighShinAndFoot());
}

TEST(OddLegs, GhostDoesNotWalkOnItsArms) {
  const Sketch ghost =
      Sketch()
          .Chain("", {{"hips", {0, 1, 0}}, {"chest", {0, 1.4f, 0}}, {"head", {0, 1.7f, 0}}})
          .Pair("chest",
                {{"a", {0.2f, 1.4f, 0}}, {"b", {0.25f, 1.1f, 0}}, {"c", {0.3f, 0.8f, 0.05f}}})
          .Flesh()
          .Skin("hips", {{0.2f, 0, 0.2f}, {-0.2f, 0, -0.2f}});
  EXPECT_THAT(LegsOf(ghost), IsEmpty());
}

TEST(OddLegs, MarkersAreNotTheEndsOfLimbs) {
  for (const Vec3& heap : {Vec3(0, 0, 0), Vec3(0, 0.01f, 0.3f)}) {
    Sketch person = Person().Flesh();
    for (const Joint& joint : Skeleton(person.skeleton()).joints) {
      person.Chain(joint.name, {{joint.name + "_marker", heap}});
    }
    EXPECT_THAT(LegsOf(person), AreThighShinAndFoot());
    EXPECT_THAT(RigNameless(person.skeleton()).spec.arms, SizeIs(2));
  }
}

TEST(OddLegs, StaggeredTwinsArePaired) {
  for (const char* right_mount : {"withers", "back"}) {
    Sketch beast = Beast(0.3f);
    AddLeg(beast, "withers", "a", {0.2f, 0.25f, 0.55f});
    AddLeg(beast, right_mount, "b", {-0.12f, 0.25f, 0.4f});
    AddLeg(beast, "hips", "c", {0.15f, 0.25f, -0.5f});
    AddLeg(beast, "hips", "d", {-0.15f, 0.25f, -0.5f});
    EXPECT_THAT(LegsOf(beast), ElementsAre("a1 a2 a3", "b1 b2 b3", "c1 c2 c3", "d1 d2 d3"));
  }
}

TEST(OddLegs, RaisedLegStandsAsItsTwinDoes) {
  const Sketch striding = Torso()
                              .Chain("hand_l", {{"finger", {0.8f, 1.45f, 0}}})
                              .Chain("pelvis", {{"thigh_l", {0.1f, 0.9f, 0}},
                                                {"shin_l", {0.1f, 0.66f, 0.32f}},
                                                {"foot_l", {0.1f, 0.34f, 0.08f}},
                                                {"ball_l", {0.1f, 0.2f, 0.13f}}})
                              .Chain("pelvis", {{"thigh_r", {-0.1f, 0.9f, 0}},
                                                {"shin_r", {-0.1f, 0.5f, 0.02f}},
                                                {"foot_r", {-0.1f, 0.1f, 0}},
                                                {"ball_r", {-0.1f, 0.02f, 0.125f}}});
  ASSERT_THAT(LegsOf(striding), AreThighShinAndFoot());
  const Rig rig = BuildRig(striding.skeleton(), {}).value();
  for (const std::string joint : {"shin", "foot", "ball"}) {
    const Vec3 image = StandingPlace(rig, joint + "_r").cwiseProduct(Vec3(-1, 1, 1));
    EXPECT_LT((StandingPlace(rig, joint + "_l") - image).norm(), 0.005f) << joint;
  }
  EXPECT_EQ(rig.spec.legs[0].toe, "ball_l");
}

TEST(OddLegs, RollingFootOfAStrideIsLaidFlat) {
  Skeleton striding = Person()
                          .Flesh()
                          .FleshPairTo("foot", {0.1f, 0, -0.05f})
                          .FleshPairTo("ball", {0.1f, 0, 0.2f})
                          .skeleton();
  striding.joints[*FindJoint(striding, "thigh_l")].rest_local.rotation = Pitch(-0.6f);
  striding.joints[*FindJoint(striding, "foot_r")].rest_local.rotation = Pitch(Radians(12));
  const Rig rig = BuildRig(striding, {}).value();
  EXPECT_NEAR(StandingPlace(rig, "foot_l").y(), 0.09f, 0.005f);
  EXPECT_NEAR(StandingPlace(rig, "foot_r").y(), 0.09f, 0.005f);
}

TEST(OddLegs, LegsBoundStraightOutAreLowered) {
  EXPECT_THAT(LegsOf(SpreadBug()), SizeIs(6));
  const Rig rig = BuildRig(SpreadBug().skeleton(), {}).value();
  EXPECT_EQ(rig.spec.up, Vec3::UnitY());
  EXPECT_GT(StandingPlace(rig, "body").y(), 0.2f);
  EXPECT_GT(StandingPlace(rig, "b2_l").y(), StandingPlace(rig, "b1_l").y());
  EXPECT_LT(StandingPlace(rig, "b3_l").y(), 0.05f);
  EXPECT_GT(rig.spec.legs[2].knee_direction->y(), 0.5f);
}

TEST(OddLegs, FoldedLegsAreUnfolded) {
  const Sketch sitting = Beast(0.2f)
                             .Pair("hips", {{"thigh", {0.1f, 0.1f, -0.5f}},
                                            {"shin", {0.1f, 0.07f, -0.2f}},
                                            {"foot", {0.1f, 0.03f, -0.55f}},
                                            {"toe", {0.1f, 0, -0.45f}}})
                             .Flesh();
  ASSERT_THAT(LegsOf(sitting), AreThighShinAndFoot());
  const Rig rig = BuildRig(sitting.skeleton(), {}).value();
  EXPECT_GT(StandingPlace(rig, "thigh_l").y(), 0.6f);
  EXPECT_GT(StandingPlace(rig, "shin_l").z(), StandingPlace(rig, "thigh_l").z());
  EXPECT_GT(StandingPlace(rig, "toe_l").z(), StandingPlace(rig, "foot_l").z() + 0.08f);
}

Sketch PersonWithACrutch() {
  return Person().Chain(
      "spine", {{"c1", {0.3f, 1.1f, 0.1f}}, {"c2", {0.4f, 0.4f, 0.2f}}, {"c3", {0.4f, 0, 0.2f}}});
}

TEST(AnyModel, UnexplainedLimbIsADoubt) {
  Sketch person = PersonWithACrutch();
  for (const Sketch& sketch : {Sketch(person), person.Flesh()}) {
    const AutoRigged rigged = AutoRig(sketch.skeleton(), {}).value();
    EXPECT_THAT(Legs(rigged.spec), AreThighShinAndFoot());
    EXPECT_THAT(rigged.doubts, Contains(HasSubstr(R"("c1" reaches the ground)")));
  }
  EXPECT_THAT(AutoRig(Person().skeleton(), {}).value().doubts, IsEmpty());
}

TEST(AnyModel, AdviceInAnErrorWorks) {
  struct Case {
    Sketch body;
    RigSpec refused;
    std::string advice;
    RigSpec followed;
    size_t legs;
  };
  const auto with_leg = [](const LegSpec& leg) { return RigSpec{.legs = {leg}}; };
  std::vector<Dot> dots;
  std::vector<std::string> long_leg;
  for (int i = 0; i < 8; ++i) {
    dots.push_back({std::to_string(i), {0.1f, 0.9f - 0.12f * i, i % 2 * 0.03f}});
    long_leg.push_back(dots.back().name + "_l");
  }
  const std::vector<Case> cases = {
      {Person(), with_leg({}), "from the hip to the foot",
       with_leg({.joints = {"thigh_l", "shin_l", "foot_l"}}), 1},
      {Person(), with_leg({.joints = {"thigh_l", "shin_l", "fot_l"}}), R"(mean "foot_l")",
       with_leg({.joints = {"thigh_l", "shin_l", "foot_l"}}), 1},
      {Person(), with_leg({.joints = {"ball_l"}}), "list the joint of its foot too",
       with_leg({.joints = {"thigh_l", "foot_l"}}), 1},
      {Torso().Pair("pelvis", dots), with_leg({.joints = long_leg}), "go in twist_joints too",
       with_leg({.joints = long_leg, .twist_joints = {"1_l", "5_l"}}), 1},
      {Person(),
       {.up = Vec3::UnitY(), .forward = Vec3::UnitY()},
       "lies along `up`",
       {.up = Vec3::UnitY(), .forward = Vec3::UnitZ()},
       2}};
  for (const Case& each : cases) {
    SCOPED_TRACE(each.advice);
    EXPECT_THAT(BuildRig(each.body.skeleton(), each.refused).status().ToString(),
                HasSubstr(each.advice));
    const absl::StatusOr<Rig> rig = BuildRig(each.body.skeleton(), each.followed);
    ASSERT_TRUE(rig.ok()) << rig.status();
    EXPECT_THAT(rig->spec.legs, SizeIs(each.legs));
  }
}

TEST(OddLegs, AdviceInADoubtSettlesIt) {
  const Skeleton crutched = PersonWithACrutch().skeleton();
  RigSpec spec = BuildRig(crutched, {}).value().spec;
  spec = {.legs = spec.legs};
  spec.legs.push_back({.joints = {"c1", "c2", "c3"}});
  EXPECT_THAT(BuildRig(crutched, spec).value().doubts, Not(Contains(HasSubstr("c1"))));

  EXPECT_THAT(BuildRig(SpreadBug().skeleton(), {}).value().doubts, Contains(HasSubstr("\"omit\"")));
  const Rig legless = BuildRig(SpreadBug().skeleton(), {.omit = {BodyPart::kLegs}}).value();
  EXPECT_THAT(legless.spec.legs, IsEmpty());
  EXPECT_THAT(legless.doubts, Not(Contains(HasSubstr("\"omit\""))));
}

TEST(OddLegs, RebuiltRigGainsNoLegs) {
  const Skeleton bug = SpreadBug().skeleton();
  RigSpec stored = BuildRig(bug, {.omit = {BodyPart::kLegs}}).value().spec;
  stored.omit.clear();
  EXPECT_THAT(BuildRig(bug, stored).value().spec.legs, SizeIs(6));
  const Rig rebuilt = RebuildRig(bug, stored).value();
  EXPECT_THAT(rebuilt.spec.legs, IsEmpty());
  EXPECT_THAT(rebuilt.spec.omit, IsEmpty());
}

}  // namespace
}  // namespace footfall::sketch
