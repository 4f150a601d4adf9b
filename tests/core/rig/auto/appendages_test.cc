// Ears, feelers and tails in odd places. Names are hidden unless a test is about them.
#include <gmock/gmock.h>

#include "tests/core/rig/auto/sketch.h"

namespace footfall::sketch {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Sketch Hound() {
  return Sketch()
      .Chain("", {{"root", {0, 0, 0}},
                  {"hips", {0, 0.6f, -0.4f}},
                  {"back", {0, 0.6f, 0}},
                  {"withers", {0, 0.6f, 0.4f}},
                  {"neck", {0, 0.7f, 0.5f}},
                  {"head", {0, 0.8f, 0.65f}},
                  {"snout", {0, 0.78f, 0.85f}}})
      .Pair("hips", {{"thigh", {0.1f, 0.55f, -0.4f}},
                     {"shin", {0.1f, 0.3f, -0.33f}},
                     {"paw", {0.1f, 0.03f, -0.4f}}})
      .Pair("withers", {{"upper", {0.1f, 0.55f, 0.4f}},
                        {"fore", {0.1f, 0.3f, 0.33f}},
                        {"hand", {0.1f, 0.03f, 0.4f}}});
}

TEST(Appendages, AntennaeSwingAndAreNoEyes) {
  const Sketch bug = Person().Pair(
      "head", {{"antenna", {0.05f, 1.65f, 0.13f}}, {"antenna_end", {0.2f, 2.0f, 0.5f}}});
  for (const RigSpec& spec :
       {RigNameless(bug.skeleton()).spec, AutoRig(bug.skeleton(), {})->spec}) {
    EXPECT_THAT(spec.eyes, IsEmpty());
    EXPECT_THAT(Chains(spec.ears),
                ElementsAre("antenna_l antenna_end_l", "antenna_r antenna_end_r"));
  }
}

TEST(Appendages, EyeWithALongEndJointIsStillAnEye) {
  const Sketch person = Person()
                            .Pair("head", {{"eye", {0.03f, 1.66f, 0.08f}}})
                            .Flesh()
                            .Pair("eye", {{"eye_end", {0.03f, 1.66f, 0.5f}}});
  const RigSpec spec = RigNameless(person.skeleton()).spec;
  EXPECT_THAT(spec.eyes, ElementsAre("eye_l", "eye_r"));
  EXPECT_THAT(spec.ears, IsEmpty());
}

TEST(Appendages, EarsMayHangFromTheNeck) {
  for (const std::string stem : {"ear", "flap"}) {
    const Sketch wolf = Hound().Pair("neck", {{stem, {0.06f, 0.88f, 0.66f}},
                                              {stem + "2", {0.08f, 0.96f, 0.67f}},
                                              {stem + "3", {0.1f, 1.04f, 0.68f}}});
    const RigSpec spec = AutoRig(wolf.skeleton(), {})->spec;
    EXPECT_THAT(Chains(spec.ears), ElementsAre(HasSubstr(stem + "_l "), HasSubstr(stem + "_r ")));
    EXPECT_THAT(spec.arms, IsEmpty());
  }
}

TEST(Appendages, TailMayCurlOverTheBack) {
  const RigSpec husky = RigNameless(Hound()
                                        .Chain("hips", {{"a", {0, 0.64f, -0.46f}},
                                                        {"b", {0, 0.76f, -0.52f}},
                                                        {"c", {0, 0.85f, -0.42f}},
                                                        {"d", {0, 0.8f, -0.28f}}})
                                        .skeleton())
                            .spec;
  EXPECT_THAT(Chains(husky.tails), ElementsAre("a b c d"));
  EXPECT_EQ(husky.head, "head");

  const RigSpec scorpion = RigNameless(Hound()
                                           .Chain("hips", {{"a", {0, 0.62f, -0.6f}},
                                                           {"b", {0, 1.0f, -0.8f}},
                                                           {"c", {0, 1.4f, -0.5f}},
                                                           {"d", {0, 1.4f, 0.2f}}})
                                           .skeleton())
                               .spec;
  EXPECT_THAT(Chains(scorpion.tails), ElementsAre("a b c d"));
  EXPECT_EQ(scorpion.head, "head");
}

TEST(Appendages, UnexplainedPairIsADoubtUntilItIsListed) {
  const Sketch finned =
      Hound().Pair("back", {{"fin", {0.1f, 0.7f, 0}}, {"fin_end", {0.4f, 0.9f, 0}}});
  EXPECT_THAT(AutoRig(finned.skeleton(), {})->doubts, Contains(HasSubstr(R"("fin_l")")));
  const RigSpec listed = {.ears = {{{"fin_l", "fin_end_l"}}, {{"fin_r", "fin_end_r"}}}};
  EXPECT_THAT(AutoRig(finned.skeleton(), listed)->doubts, IsEmpty());
}

}  // namespace
}  // namespace footfall::sketch
