// What is measured of found parts: how arms and wings are carried, and how a sole may roll.
#include <gmock/gmock.h>

#include "core/math/plain.h"
#include "core/rig/anatomy.h"
#include "core/rig/rig.h"
#include "tests/core/rig/auto/sketch.h"

namespace footfall::sketch {
namespace {

// The height of `tip`, a point that the left forearm carries, with the arm at ease.
float HeightAtEase(const Sketch& sketch, const Vec3& tip) {
  const Rig rig = BuildRig(sketch.skeleton(), {}).value();
  const PoseRig& pose_rig = rig.anatomy->pose_rig;
  const ArmRig& arm = pose_rig.arms.at(0);
  const Vec3 shoulder = ToEigen(pose_rig.rest_positions[arm.shoulder]);
  const Vec3 elbow = ToEigen(pose_rig.rest_positions[arm.elbow]);
  const Vec3 straight = elbow - shoulder + ToEigen(arm.elbow_hang) * (tip - elbow);
  return (shoulder + ToEigen(arm.shoulder_hang) * straight).y();
}

TEST(Arms, LongOnesAreHeldOffTheFloor) {
  const Vec3 hand(1.5f, 1.1f, 0);
  const Sketch ape =
      Sketch()
          .Chain("", {{"pelvis", {0, 0.55f, 0}}, {"chest", {0, 1, 0}}, {"head", {0, 1.3f, 0}}})
          .Pair("pelvis", {{"thigh", {0.1f, 0.5f, 0}},
                           {"shin", {0.1f, 0.28f, 0.02f}},
                           {"foot", {0.1f, 0.05f, 0}},
                           {"ball", {0.1f, 0, 0.1f}}})
          .Pair("chest", {{"upper", {0.2f, 1.1f, 0}}, {"fore", {0.85f, 1.1f, 0}}, {"hand", hand}});
  EXPECT_THAT(HeightAtEase(ape, hand), testing::FloatNear(0.2f, 0.1f));
}

TEST(Arms, ThoseWithoutHandsHangToo) {
  const Sketch robot =
      Sketch()
          .Chain("", {{"pelvis", {0, 0.95f, 0}}, {"chest", {0, 1.3f, 0}}, {"head", {0, 1.6f, 0}}})
          .Pair("pelvis", {{"thigh", {0.1f, 0.9f, 0}},
                           {"shin", {0.1f, 0.48f, 0.02f}},
                           {"foot", {0.1f, 0.05f, 0}},
                           {"ball", {0.1f, 0, 0.1f}}})
          .Pair("chest", {{"arm", {0.2f, 1.4f, 0}}, {"forearm", {0.5f, 1.4f, 0}}});
  EXPECT_THAT(HeightAtEase(robot, {0.8f, 1.4f, 0}), testing::FloatNear(0.8f, 0.05f));
}

TEST(Arms, BroadWingsFoldAboveTheFloor) {
  const Vec3 feather(2.5f, 0.6f, -0.6f);
  Sketch dragon = Sketch().Chain(
      "", {{"hips", {0, 0.5f, -0.5f}}, {"withers", {0, 0.5f, 0.5f}}, {"head", {0, 0.7f, 1}}});
  for (const auto& [name, z] : {std::pair<std::string, float>("hips", -0.5f), {"withers", 0.5f}}) {
    dragon.Pair(name, {{name + "_thigh", {0.15f, 0.45f, z}},
                       {name + "_shin", {0.15f, 0.25f, z + 0.05f}},
                       {name + "_foot", {0.15f, 0, z}}});
  }
  dragon.Pair("withers", {{"upper", {0.1f, 0.6f, 0.4f}},
                          {"fore", {1, 0.6f, 0.4f}},
                          {"hand", {2, 0.6f, 0.4f}},
                          {"feather", feather}});
  EXPECT_GT(HeightAtEase(dragon, feather), 0.05f);
}

TEST(Soles, SoftHeelIsNotRaisedAtThePriceOfTheToes) {
  const auto heel_give = [](float toe_height) {
    Skeleton skeleton = Torso()
                            .Pair("pelvis", {{"thigh", {0.1f, 0.9f, 0}},
                                             {"shin", {0.1f, 0.5f, 0.02f}},
                                             {"foot", {0.1f, 0.09f, 0}}})
                            .skeleton();
    for (const char* name : {"foot_l", "foot_r"}) {
      Joint& foot = skeleton.joints[*FindJoint(skeleton, name)];
      foot.skin_local = {{0, -0.09f, -0.05f}, {0, toe_height - 0.09f, 0.3f}};
      foot.skin_give = {0.4f, 0};
    }
    return BuildRig(skeleton, {}).value().anatomy->metrics.legs.at(0).sole.heel_give;
  };
  EXPECT_EQ(heel_give(0), 0.4f);
  EXPECT_EQ(heel_give(0.02f), 0);
}

}  // namespace
}  // namespace footfall::sketch
