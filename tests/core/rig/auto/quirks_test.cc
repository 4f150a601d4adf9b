// Rigs as other tools and other creatures have them. Names are hidden unless a test is about them.
#include <gmock/gmock.h>

#include "tests/core/rig/auto/sketch.h"

namespace footfall::sketch {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::UnorderedElementsAre;

RigSpec SpecOf(const Sketch& sketch) { return RigNameless(sketch.skeleton()).spec; }

auto IsPersonsLegs() { return ElementsAre("thigh_l shin_l foot_l", "thigh_r shin_r foot_r"); }

TEST(AutoRig, PersonHasEveryPart) {
  const AutoRigged rigged =
      RigNameless(Person().Pair("head", {{"eye", {0.03f, 1.68f, 0.09f}}}).skeleton());
  const RigSpec& spec = rigged.spec;
  ASSERT_THAT(Legs(spec), IsPersonsLegs());
  EXPECT_EQ(spec.legs[0].toe, "ball_l");
  EXPECT_EQ(spec.legs[0].foot_kind, FootKind::kPlantigrade);
  EXPECT_EQ(spec.body, "pelvis");
  EXPECT_THAT(spec.spine, ElementsAre("spine", "chest"));
  EXPECT_THAT(spec.neck, ElementsAre("neck"));
  EXPECT_EQ(spec.head, "head");
  EXPECT_THAT(spec.eyes, ElementsAre("eye_l", "eye_r"));
  EXPECT_THAT(Chains(spec.arms), ElementsAre("upper_l fore_l hand_l", "upper_r fore_r hand_r"));
  EXPECT_THAT(spec.tails, IsEmpty());
  EXPECT_THAT(rigged.doubts, IsEmpty());
}

TEST(AutoRig, LockedKneeStillBendsForward) {
  for (const float knee_z : {0.0f, -0.02f}) {
    const RigSpec spec = SpecOf(Torso().Pair("pelvis", {{"thigh", {0.1f, 0.9f, 0}},
                                                        {"shin", {0.1f, 0.5f, knee_z}},
                                                        {"foot", {0.1f, 0.09f, 0}},
                                                        {"ball", {0.1f, 0.02f, 0.13f}}}));
    ASSERT_THAT(Legs(spec), IsPersonsLegs());
    EXPECT_EQ(spec.legs[0].knee_direction, Vec3(0, 0, 1));
  }
}

TEST(AutoRig, UnrealTwistAndIkJointsAreToldApart) {
  for (const bool skinned : {true, false}) {
    Sketch mannequin = Person()
                           .Pair("thigh", {{"thigh_twist", {0.1f, 0.7f, 0.01f}}})
                           .Pair("shin", {{"shin_twist", {0.1f, 0.295f, 0.01f}}});
    if (skinned) mannequin.Flesh();
    mannequin.Chain("root", {{"ik_foot_root", {0, 0, 0}}})
        .Pair("ik_foot_root", {{"ik_foot", {0.1f, 0.09f, 0}}})
        .Chain("root", {{"ik_hand_root", {0, 0, 0}}, {"ik_hand_gun", {-0.72f, 1.45f, 0}}})
        .Pair("ik_hand_gun", {{"ik_hand", {0.72f, 1.45f, 0}}});
    const RigSpec spec = SpecOf(mannequin);
    ASSERT_THAT(Legs(spec), IsPersonsLegs());
    EXPECT_THAT(spec.legs[0].twist_joints, ElementsAre("thigh_twist_l", "shin_twist_l"));
    EXPECT_EQ(spec.legs[0].detached_foot, "");
    EXPECT_EQ(spec.head, "head");
    EXPECT_THAT(spec.arms, SizeIs(2));
  }
}

TEST(AutoRig, GivenTwistJointIsNoKnee) {
  const Sketch kinked = Torso().Pair("pelvis", {{"thigh", {0.1f, 0.9f, 0}},
                                                {"roll", {0.1f, 0.7f, -0.08f}},
                                                {"shin", {0.1f, 0.5f, 0.05f}},
                                                {"foot", {0.1f, 0.09f, 0}},
                                                {"ball", {0.1f, 0.02f, 0.13f}}});
  RigSpec given;
  given.legs = {{.joints = {"thigh_l", "roll_l", "shin_l", "foot_l"}, .twist_joints = {"roll_l"}}};
  const absl::StatusOr<AutoRigged> rigged = AutoRig(kinked.skeleton(), given);
  ASSERT_TRUE(rigged.ok()) << rigged.status();
  EXPECT_GT(rigged->spec.legs[0].knee_direction->z(), 0.9f);
  EXPECT_EQ(rigged->spec.legs[0].foot_kind, FootKind::kPlantigrade);
}

TEST(AutoRig, RigifyKeepsTheDeformChainWithItsHalvedBones) {
  for (const float knee_z : {0.0f, 0.04f}) {
    const Dot hip{"thigh", {0.1f, 0.9f, 0}};
    const Dot knee{"shin", {0.1f, 0.5f, knee_z}};
    const Dot ankle{"foot", {0.1f, 0.1f, 0}};
    const Dot ball{"ball", {0.1f, 0.02f, 0.13f}};
    const RigSpec spec = SpecOf(
        Torso()
            .Pair("pelvis", {hip,
                             {"thigh2", (hip.place + knee.place) / 2},
                             knee,
                             {"shin2", (knee.place + ankle.place) / 2},
                             ankle,
                             ball})
            .Flesh()
            .Pair("pelvis",
                  {{"a", hip.place}, {"b", knee.place}, {"c", ankle.place}, {"d", ball.place}}));
    ASSERT_THAT(spec.legs, SizeIs(2));
    EXPECT_EQ(Legs(spec)[0], "thigh_l thigh2_l shin_l shin2_l foot_l");
    EXPECT_THAT(spec.legs[0].twist_joints, ElementsAre("thigh2_l", "shin2_l"));
  }
}

TEST(AutoRig, SkirtAndPigtailsAreNotLimbs) {
  const RigSpec spec = SpecOf(Person()
                                  .Pair("pelvis", {{"s1", {0.15f, 0.9f, 0.1f}},
                                                   {"s2", {0.2f, 0.6f, 0.15f}},
                                                   {"s3", {0.25f, 0.35f, 0.2f}},
                                                   {"s4", {0.28f, 0.1f, 0.22f}}})
                                  .Pair("head", {{"p1", {0.1f, 1.7f, -0.05f}},
                                                 {"p2", {0.2f, 1.5f, -0.1f}},
                                                 {"p3", {0.2f, 1.2f, -0.1f}}})
                                  .Flesh());
  EXPECT_THAT(Legs(spec), IsPersonsLegs());
  EXPECT_EQ(spec.head, "head");
  EXPECT_THAT(spec.arms, SizeIs(2));
}

TEST(AutoRig, SwordInOneHandLeavesTheArmsPaired) {
  const RigSpec spec =
      SpecOf(Person()
                 .Chain("hand_r", {{"grip", {-0.8f, 1.45f, 0}}, {"blade", {-0.8f, 1.45f, 0.9f}}})
                 .Flesh());
  EXPECT_THAT(Legs(spec), IsPersonsLegs());
  EXPECT_THAT(Chains(spec.arms), ElementsAre("upper_l fore_l hand_l", "upper_r fore_r hand_r"));
}

TEST(AutoRig, FeetUnderTheRootAreDetached) {
  const RigSpec spec = SpecOf(Torso()
                                  .Pair("pelvis", {{"offset", {0.02f, 0.9f, 0}},
                                                   {"thigh", {0.15f, 0.9f, 0}},
                                                   {"shin", {0.15f, 0.5f, 0.05f}}})
                                  .Pair("root", {{"shoe", {0.15f, 0.05f, 0}}})
                                  .Flesh()
                                  .Pair("shin", {{"end", {0.15f, 0.05f, 0}}}));
  ASSERT_THAT(Legs(spec), ElementsAre("thigh_l shin_l end_l", "thigh_r shin_r end_r"));
  EXPECT_EQ(spec.legs[1].detached_foot, "shoe_r");
}

TEST(AutoRig, KangarooStandsOnTwoLegsAndNotOnItsTail) {
  const RigSpec spec = SpecOf(
      Sketch()
          .Chain("", {{"hips", {0, 0.7f, 0}},
                      {"chest", {0, 1.05f, 0.25f}},
                      {"neck", {0, 1.25f, 0.35f}},
                      {"head", {0, 1.4f, 0.4f}}})
          .Chain("hips",
                 {{"t1", {0, 0.55f, -0.2f}}, {"t2", {0, 0.1f, -0.5f}}, {"t3", {0, 0, -1.1f}}})
          .Pair("hips", {{"thigh", {0.14f, 0.65f, 0}},
                         {"shin", {0.16f, 0.45f, 0.25f}},
                         {"heel", {0.14f, 0.05f, -0.1f}},
                         {"toe", {0.14f, 0.02f, 0.25f}}})
          .Pair("chest", {{"arm", {0.1f, 1.05f, 0.3f}},
                          {"fore", {0.12f, 0.88f, 0.3f}},
                          {"paw", {0.1f, 0.75f, 0.45f}}})
          .Pair("head", {{"e1", {0.05f, 1.48f, 0.38f}},
                         {"e2", {0.08f, 1.6f, 0.36f}},
                         {"e3", {0.1f, 1.72f, 0.34f}}}));
  EXPECT_THAT(Legs(spec), ElementsAre("thigh_l shin_l heel_l", "thigh_r shin_r heel_r"));
  EXPECT_THAT(Chains(spec.tails), ElementsAre("t1 t2 t3"));
  EXPECT_THAT(Chains(spec.arms), ElementsAre("arm_l fore_l paw_l", "arm_r fore_r paw_r"));
  EXPECT_THAT(Chains(spec.ears), ElementsAre("e1_l e2_l e3_l", "e1_r e2_r e3_r"));
}

TEST(AutoRig, DragonWalksOnFourLegsWithoutItsShoulderBlades) {
  const RigSpec spec =
      SpecOf(Beast(1)
                 .Pair("withers", {{"blade", {0.08f, 1.05f, 0.4f}},
                                   {"arm", {0.18f, 0.8f, 0.58f}},
                                   {"fore", {0.18f, 0.5f, 0.42f}},
                                   {"paw", {0.18f, 0.1f, 0.5f}},
                                   {"claw", {0.18f, 0, 0.58f}}})
                 .Pair("hips", {{"thigh", {0.18f, 0.9f, -0.5f}},
                                {"shin", {0.18f, 0.6f, -0.35f}},
                                {"hock", {0.18f, 0.35f, -0.6f}},
                                {"foot", {0.18f, 0.05f, -0.55f}},
                                {"toe", {0.18f, 0, -0.45f}}})
                 .Pair("back", {{"w1", {0.2f, 1.1f, 0.2f}},
                                {"w2", {0.8f, 1.4f, 0.1f}},
                                {"w3", {1.5f, 1.5f, 0.4f}}})
                 .Pair("w3", {{"f1", {2.0f, 1.4f, 0.2f}}, {"f2", {2.6f, 1.2f, -0.2f}}})
                 .Pair("w3", {{"g1", {1.7f, 1.3f, -0.2f}}, {"g2", {1.8f, 1.1f, -0.8f}}}));
  ASSERT_THAT(Legs(spec),
              ElementsAre("arm_l fore_l paw_l", "arm_r fore_r paw_r",
                          "thigh_l shin_l hock_l foot_l", "thigh_r shin_r hock_r foot_r"));
  EXPECT_LT(spec.legs[0].knee_direction->z(), -0.9f);
  EXPECT_GT(spec.legs[2].knee_direction->z(), 0.9f);
  EXPECT_THAT(Chains(spec.arms), ElementsAre("w1_l w2_l w3_l", "w1_r w2_r w3_r"));
  EXPECT_EQ(spec.head, "head");
}

TEST(AutoRig, LizardKeepsItsSidewaysThighs) {
  Sketch lizard = Beast(0.25f);
  for (const auto& [mount, z] : {std::pair<std::string, float>{"withers", 0.5f}, {"hips", -0.5f}}) {
    lizard.Pair(mount, {{mount + "1", {0.08f, 0.24f, z}},
                        {mount + "2", {0.3f, 0.24f, z}},
                        {mount + "3", {0.32f, 0.03f, z}},
                        {mount + "4", {0.36f, 0, z + 0.25f}}});
  }
  const RigSpec spec = SpecOf(lizard);
  ASSERT_THAT(spec.legs, SizeIs(4));
  EXPECT_EQ(Legs(spec)[2], "hips1_l hips2_l hips3_l");
}

TEST(AutoRig, CentipedeWalksOnAsManyLegsAsARigHolds) {
  Sketch centipede;
  for (int i = 0; i < 20; ++i) {
    const std::string ring = "ring" + std::to_string(i);
    const float z = 0.2f * static_cast<float>(i);
    centipede.Chain(i == 0 ? "" : "ring" + std::to_string(i - 1), {{ring, {0, 0.15f, z}}})
        .Pair(ring, {{ring + "a", {0.08f, 0.15f, z}},
                     {ring + "b", {0.25f, 0.22f, z}},
                     {ring + "c", {0.35f, 0, z}}});
  }
  const AutoRigged rigged = RigNameless(centipede.skeleton());
  ASSERT_THAT(rigged.spec.legs, SizeIs(kMaxLegs));
  EXPECT_EQ(rigged.spec.legs.front().joints[0], "ring19a_l");
  EXPECT_EQ(rigged.spec.legs.back().joints[0], "ring0a_r");
  EXPECT_EQ(rigged.spec.legs[0].foot_kind, FootKind::kPoint);
  EXPECT_THAT(rigged.spec.arms, IsEmpty());
  EXPECT_THAT(rigged.doubts, Contains(HasSubstr("40 legs")));
}

TEST(AutoRig, TripodHasThreeLegs) {
  Sketch tripod = Sketch().Chain("", {{"hull", {0, 1, 0}}});
  for (const int turn : {0, 120, 240}) {
    const Eigen::AngleAxisf about_y(Radians(static_cast<float>(turn)), Vec3::UnitY());
    const std::string leg = std::to_string(turn);
    tripod.Chain("hull", {{leg + "a", about_y * Vec3(0, 1, 0.2f)},
                          {leg + "b", about_y * Vec3(0, 0.9f, 0.8f)},
                          {leg + "c", about_y * Vec3(0, 0, 1)}});
  }
  const RigSpec spec = SpecOf(tripod);
  EXPECT_THAT(Legs(spec), UnorderedElementsAre("0a 0b 0c", "120a 120b 120c", "240a 240b 240c"));
  EXPECT_EQ(spec.up, Vec3(0, 1, 0));
  EXPECT_EQ(spec.body, "hull");
}

TEST(AutoRig, FinsAreNotLegs) {
  const AutoRigged rigged = RigNameless(
      Beast(0.4f)
          .Pair("withers",
                {{"a", {0.15f, 0.3f, 0.5f}}, {"b", {0.35f, 0.15f, 0.4f}}, {"c", {0.6f, 0, 0.3f}}})
          .skeleton());
  EXPECT_THAT(rigged.spec.legs, IsEmpty());
  EXPECT_THAT(rigged.doubts, Contains(HasSubstr("\"legs\"")));
}

TEST(AutoRig, LoneSprawledPairThatDropsToTheFloorIsLegs) {
  const Sketch walker = Sketch()
                            .Chain("", {{"root", {0, 0, 0}}, {"hull", {0, 0.38f, 0}}})
                            .Pair("hull", {{"a", {0.26f, 0.37f, 0}},
                                           {"b", {0.33f, 0.25f, 0}},
                                           {"c", {0.54f, 0.34f, 0}},
                                           {"d", {0.6f, 0, 0}}});
  EXPECT_THAT(SpecOf(walker).legs, SizeIs(2));
}

TEST(AutoRig, ArmsThatHangToTheFloorAreNotLegs) {
  const RigSpec spec = SpecOf(Sketch()
                                  .Chain("", {{"root", {0, 0, 0}},
                                              {"pelvis", {0, 0.5f, 0}},
                                              {"chest", {0, 1, 0}},
                                              {"neck", {0, 1.4f, 0}},
                                              {"head", {0, 1.6f, 0}}})
                                  .Pair("pelvis", {{"thigh", {0.2f, 0.45f, 0}},
                                                   {"shin", {0.2f, 0.25f, 0.03f}},
                                                   {"foot", {0.2f, 0.05f, 0}},
                                                   {"ball", {0.2f, 0, 0.13f}}})
                                  .Pair("chest", {{"upper", {0.3f, 1.3f, 0}},
                                                  {"fore", {0.5f, 0.7f, -0.05f}},
                                                  {"hand", {0.6f, 0.1f, 0.05f}}}));
  EXPECT_THAT(Legs(spec), IsPersonsLegs());
  EXPECT_THAT(Chains(spec.arms), ElementsAre("upper_l fore_l hand_l", "upper_r fore_r hand_r"));
}

TEST(AutoRig, FarPoleTargetsDoNotHideALooseFootOnTheHeel) {
  const RigSpec spec = SpecOf(Torso()
                                  .Pair("pelvis", {{"thigh", {0.1f, 0.9f, 0}},
                                                   {"shin", {0.1f, 0.5f, 0.02f}},
                                                   {"foot", {0.1f, 0.05f, 0}}})
                                  .Pair("root", {{"toes", {0.1f, 0.05f, 0}}})
                                  .Flesh()
                                  .Pair("pelvis", {{"pole", {0.1f, 0.5f, 3}}}));
  ASSERT_THAT(Legs(spec), IsPersonsLegs());
  EXPECT_EQ(spec.legs[0].detached_foot, "toes_l");
}

TEST(AutoRig, LastBoneThatLiesOnTheGroundIsTheFoot) {
  const RigSpec spec = SpecOf(Torso()
                                  .Pair("pelvis", {{"thigh", {0.1f, 0.9f, 0}},
                                                   {"shin", {0.1f, 0.5f, 0.2f}},
                                                   {"foot", {0.1f, 0.05f, -0.1f}}})
                                  .Pair("root", {{"toes", {0.1f, 0.05f, 0.3f}}})
                                  .Flesh()
                                  .Pair("foot", {{"tip", {0.1f, 0.05f, 0.3f}}}));
  ASSERT_THAT(Legs(spec), IsPersonsLegs());
  EXPECT_EQ(spec.legs[0].detached_foot, "toes_l");
}

TEST(AutoRig, RaisedArmWithoutATwinIsNotTheHead) {
  const Sketch waving = Person().Chain(
      "chest", {{"a", {0.4f, 1.5f, 0}}, {"b", {0.5f, 1.7f, 0.2f}}, {"c", {0.3f, 1.9f, 0.4f}}});
  EXPECT_EQ(SpecOf(waving).head, "head");
}

TEST(AutoRig, NamesOfFrontLegsOutweighNamesOfSides) {
  Sketch bug = Sketch().Chain("", {{"hull", {0, 0.3f, 0}}});
  for (const auto& [name, z] : {std::pair("front", -0.4f), {"middle", 0.0f}, {"hind", 0.4f}}) {
    const std::string leg = name;
    bug.Pair("hull", {{leg + "_hip", {0.1f, 0.3f, z / 2}},
                      {leg + "_knee", {0.4f, 0.5f, z}},
                      {leg + "_foot", {0.6f, 0, 1.5f * z}}});
  }
  EXPECT_EQ(AutoRig(bug.skeleton(), {}).value().spec.forward, Vec3(0, 0, -1));
}

TEST(AutoRig, ChestShowsTheFrontOfAFigureOnStilts) {
  Skeleton skeleton =
      Torso()
          .Pair("pelvis", {{"a", {0.1f, 0.9f, 0}}, {"b", {0.1f, 0.5f, 0}}, {"c", {0.1f, 0, 0}}})
          .Flesh()
          .skeleton();
  for (const float ahead : {1.0f, -1.0f}) {
    skeleton.joints[*FindJoint(skeleton, "chest")].skin_local = {{0, 0, 0.2f * ahead}, {0, 0, 0}};
    EXPECT_EQ(RigNameless(skeleton).spec.forward, Vec3(0, 0, ahead));
  }
}

TEST(AutoRig, JointsInOnePlaceGiveOnlyABody) {
  Sketch heap = Sketch().Chain("", {{"only", {0, 0, 0}}});
  EXPECT_EQ(SpecOf(heap).body, "only");
  const RigSpec spec =
      SpecOf(heap.Pair("only", {{"a", {0, 0, 0}}, {"b", {0, 0, 0}}, {"c", {0, 0, 0}}}));
  EXPECT_THAT(spec.legs, IsEmpty());
  EXPECT_EQ(spec.up, Vec3(0, 1, 0));
  EXPECT_EQ(spec.forward, Vec3(0, 0, 1));
}

TEST(AutoRig, KeepsWhatIsGiven) {
  RigSpec given{.forward = Vec3(0, 0, -2), .head = "neck", .omit = {BodyPart::kArms}};
  given.legs = {{.joints = {"thigh_r", "shin_r", "foot_r"}, .foot_kind = FootKind::kPoint}};
  const RigSpec spec = AutoRig(Person().skeleton(), given).value().spec;
  EXPECT_EQ(spec.forward, given.forward);
  EXPECT_EQ(spec.up, Vec3(0, 1, 0));
  EXPECT_EQ(spec.head, "neck");
  EXPECT_THAT(spec.arms, IsEmpty());
  ASSERT_THAT(Legs(spec), ElementsAre("thigh_r shin_r foot_r"));
  EXPECT_EQ(spec.legs[0].foot_kind, FootKind::kPoint);
  EXPECT_TRUE(spec.legs[0].knee_direction);
}

TEST(AutoRig, RefusesAxesAndLegsThatCannotBe) {
  const auto fault = [](const RigSpec& given) {
    return std::string(AutoRig(Person().skeleton(), given).status().message());
  };
  EXPECT_THAT(fault({.up = Vec3::Zero()}), HasSubstr("up: "));
  EXPECT_THAT(fault({.up = Vec3::UnitY(), .forward = Vec3::UnitY()}), HasSubstr("forward: "));
  EXPECT_THAT(fault({.legs = {LegSpec()}}), HasSubstr("legs[0].joints"));
}

}  // namespace
}  // namespace footfall::sketch
