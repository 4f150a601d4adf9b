#include "client/assets/creatures/creatures.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <numeric>
#include <string>

#include "client/assets/creatures/surface.h"
#include "core/rig/anatomy.h"
#include "tests/client/assets/place_of.h"

namespace footfall {
namespace {

struct LegShape {
  float length_m = 0;
  float reach = 0;   // As a share of the length.
  Vec3 knee_offset;  // From the middle of the line between the hip and the end.
};

LegShape ShapeOf(const Model& model, const std::string& prefix, const std::string& end_name) {
  const Vec3 hip = PlaceOf(model, prefix + "hip_l");
  const Vec3 knee = PlaceOf(model, prefix + "knee_l");
  const Vec3 end = PlaceOf(model, prefix + end_name);
  const float length_m = (knee - hip).norm() + (end - knee).norm();
  return {length_m, (end - hip).norm() / length_m, knee - (hip + end) / 2};
}

// The skin points of a joint that lie on the floor.
Eigen::AlignedBox3f Footprint(const Model& model, const std::string& name) {
  const int joint = FindJoint(model.skeleton, name).value();
  const Vec3 place = PlaceOf(model, name);
  Eigen::AlignedBox3f print;
  for (const Vec3& local : model.skeleton.joints[joint].skin_local) {
    if ((place + local).y() < 1e-5f) print.extend(place + local);
  }
  return print;
}

Eigen::AlignedBox3f SkinBounds(const Model& model) {
  Eigen::AlignedBox3f bounds;
  for (const Mesh& mesh : model.meshes) {
    for (const Vec3& position : mesh.positions) bounds.extend(position);
  }
  return bounds;
}

class EachCreature : public testing::TestWithParam<std::string_view> {
 protected:
  const Model model_ = LoadModel(std::string(GetParam())).value();
};

INSTANTIATE_TEST_SUITE_P(Creatures, EachCreature, testing::ValuesIn(BuiltinModelNames()),
                         [](const auto& test) { return std::string(test.param); });

TEST_P(EachCreature, StandsOnTheFloorFacingForward) {
  EXPECT_TRUE(ValidateSkeleton(model_.skeleton).ok());
  EXPECT_EQ(SkinBounds(model_).min().y(), 0);
  EXPECT_NEAR(SkinBounds(model_).center().x(), 0, 0.002);
  EXPECT_GT(PlaceOf(model_, "eye_l").z(), PlaceOf(model_, "head").z());
}

TEST_P(EachCreature, LeftMirrorsRight) {
  for (const Joint& joint : model_.skeleton.joints) {
    if (!joint.name.ends_with("_l")) continue;
    const Vec3 left = PlaceOf(model_, joint.name);
    const Vec3 right = PlaceOf(model_, joint.name.substr(0, joint.name.size() - 1) + "r");
    EXPECT_GT(left.x(), 0) << joint.name;
    EXPECT_EQ(right, Vec3(-left.x(), left.y(), left.z())) << joint.name;
  }
}

// Skin that followed the other side's leg would tear when the two part.
TEST_P(EachCreature, LowerLegsKeepTheirSkinToThemselves) {
  const std::vector<Affine> rest = RestModel(model_.skeleton);
  const bool has_legs = GetParam() != "snake";
  const float low_m = has_legs ? 0.25f * SkinBounds(model_).max().y() : -1;
  for (const Mesh& mesh : model_.meshes) {
    for (size_t v = 0; v < mesh.positions.size(); ++v) {
      ASSERT_NEAR(std::reduce(mesh.weights[v].begin(), mesh.weights[v].end()), 1, 1e-6);
      for (size_t i = 0; i < 4; ++i) {
        if (mesh.weights[v][i] == 0 || mesh.positions[v].y() > low_m) continue;
        const int joint = mesh.bindings[mesh.slots[v][i]].joint;
        ASSERT_GT(rest[joint].translation().x() * mesh.positions[v].x(), 0)
            << model_.skeleton.joints[joint].name;
      }
    }
  }
}

TEST(Creatures, UnknownNameGivesNone) { EXPECT_FALSE(BuiltinModel("dragon")); }

TEST(Creatures, QuadrupedStandsOnBentLegsAndFlatPaws) {
  const Model model = LoadModel("quadruped").value();
  EXPECT_EQ(model.skeleton.size(), 32);
  for (const std::string prefix : {"front_", "hind_"}) {
    const LegShape leg = ShapeOf(model, prefix, "ankle_l");
    EXPECT_NEAR(leg.length_m, 0.5, 0.005);
    EXPECT_NEAR(leg.reach, 0.92, 0.01);
    EXPECT_EQ(leg.knee_offset.z() > 0, prefix == "hind_");
    EXPECT_GT(Footprint(model, prefix + "toe_l").sizes().x(), 0.03);
    EXPECT_FALSE(Footprint(model, prefix + "ankle_l").isEmpty());
  }
}

TEST(Creatures, BipedHasHumanProportions) {
  const Model model = LoadModel("biped").value();
  const LegShape leg = ShapeOf(model, "", "ankle_l");
  EXPECT_NEAR(SkinBounds(model).max().y(), 1.75, 0.005);
  EXPECT_NEAR(leg.length_m, 0.85, 0.005);
  EXPECT_GT(leg.reach, 0.99);
  EXPECT_GT(leg.knee_offset.z(), 0.01);
  EXPECT_FLOAT_EQ(PlaceOf(model, "wrist_l").y(), PlaceOf(model, "shoulder_l").y());
  EXPECT_LT(Footprint(model, "ankle_l").min().z(), PlaceOf(model, "ankle_l").z() - 0.04);
  EXPECT_GT(Footprint(model, "ball_l").max().z(), PlaceOf(model, "ball_l").z() + 0.04);
}

TEST(Creatures, HexapodStandsOnPointsWithItsKneesUp) {
  const Model model = LoadModel("hexapod").value();
  for (const std::string prefix : {"front_", "middle_", "hind_"}) {
    EXPECT_GT(PlaceOf(model, prefix + "knee_l").y(), PlaceOf(model, prefix + "hip_l").y());
    EXPECT_LT(
        Footprint(model, prefix + "knee_l").exteriorDistance(PlaceOf(model, prefix + "foot_l")),
        0.01);
  }
}

TEST(Creatures, SpiderStandsOnEightPointsAndHasAHeadThatTurns) {
  const Model model = LoadModel("spider").value();
  for (const std::string prefix : {"front_", "second_", "third_", "hind_"}) {
    EXPECT_GT(PlaceOf(model, prefix + "knee_l").y(), PlaceOf(model, "head").y());
    EXPECT_LT(
        Footprint(model, prefix + "ankle_l").exteriorDistance(PlaceOf(model, prefix + "foot_l")),
        0.01);
  }
  const Rig rig = BuildRig(model.skeleton, {}).value();
  EXPECT_EQ(rig.soles.size(), 8);
  EXPECT_EQ(rig.spec.head, "head");
  EXPECT_FALSE(rig.anatomy->pose_rig.gaze.empty());
  EXPECT_TRUE(rig.doubts.empty());
}

TEST(Creatures, SnakeLiesFlatAndIsALongBody) {
  const Model model = LoadModel("snake").value();
  for (int link = 1; link < 24; ++link) {
    EXPECT_LT(PlaceOf(model, "tail_" + std::to_string(link)).y(), 0.06) << link;
  }
  const Rig rig = BuildRig(model.skeleton, {}).value();
  EXPECT_TRUE(rig.soles.empty());
  EXPECT_EQ(rig.spec.head, "head");
  ASSERT_GE(rig.anatomy->backbone.links.size(), 24);
  EXPECT_NEAR(rig.anatomy->backbone.length_m(), 1.8, 0.1);
}

TEST(Creatures, DuckStandsOnWideFeetThatDoNotHangFromItsLegs) {
  const Model model = LoadModel("duck").value();
  const Skeleton& skeleton = model.skeleton;
  EXPECT_EQ(skeleton.joints[FindJoint(skeleton, "foot_l").value()].parent, 0);
  EXPECT_GT(Footprint(model, "foot_l").sizes().x(), 0.1);
  EXPECT_GT(Footprint(model, "foot_l").min().x(), 0);
}

TEST(Creatures, WalkerStandsOnTheTipsOfItsClaws) {
  const Model model = LoadModel("walker").value();
  for (const std::string prefix : {"front_", "hind_"}) {
    const float ankle_z = PlaceOf(model, prefix + "ankle_l").z();
    EXPECT_TRUE(Footprint(model, prefix + "claw_l").isEmpty());
    EXPECT_GT(Footprint(model, prefix + "talon_l").center().z(), ankle_z + 0.1);
    EXPECT_LT(Footprint(model, prefix + "thumb_l").center().z(), ankle_z - 0.1);
  }
}

TEST(Creatures, ManualQuotesTheirSpecs) {
  const std::string specs = LoadModel("duck")->spec_json + LoadModel("walker")->spec_json;
  std::ifstream page(FOOTFALL_SOURCE_DIR "/docs/motion.md");
  int quoted = 0;
  bool in_example = false;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("```")) {
      in_example = line == "```json";
    } else if (in_example) {
      EXPECT_NE(specs.find(line), std::string::npos) << line;
      ++quoted;
    }
  }
  EXPECT_GT(quoted, 20);
}

TEST(Sculpting, BallIsClosedRoundAndFacesOutward) {
  const sculpt::Ball ball = {{0.31f, 0.52f, -0.13f}, 0.1f};
  const sculpt::Lump lump = {0, {ball}};
  const auto [positions, normals, indices] = sculpt::Triangulate({&lump, 1}, 0.02f);
  ASSERT_GT(indices.size(), 100);

  std::map<std::pair<uint32_t, uint32_t>, int> crossings;
  for (size_t i = 0; i < indices.size(); ++i) {
    const auto corner = [&](size_t step) { return indices[i - i % 3 + (i + step) % 3]; };
    const Vec3& here = positions[corner(0)];
    EXPECT_NEAR((here - ball.centre).norm(), ball.radius, 1e-5);
    EXPECT_GT(
        (positions[corner(1)] - here).cross(positions[corner(2)] - here).dot(normals[corner(0)]),
        0);
    crossings[{corner(0), corner(1)}] += 1;
    crossings[{corner(1), corner(0)}] -= 1;
  }
  EXPECT_TRUE(std::ranges::all_of(crossings, [](const auto& edge) { return edge.second == 0; }));
}

}  // namespace
}  // namespace footfall
