// Auto-rigging on whole models: the built-in creatures, and other people's files in ../shared.
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <numeric>
#include <random>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "client/assets/creatures/creatures.h"
#include "core/rig/rig.h"
#include "tests/core/rig/auto/sketch.h"

namespace footfall::sketch {
namespace {

const std::filesystem::path kSharedModels = FOOTFALL_SOURCE_DIR "/../shared/models";

nlohmann::json SharedCatalogue(const std::filesystem::path& folder = kSharedModels) {
  std::ifstream file(folder / "models.json");
  return file ? nlohmann::json::parse(file) : nlohmann::json::array();
}

Skeleton SharedSkeleton(const nlohmann::json& entry) {
  return LoadModel(kSharedModels / entry["file"].get<std::string>()).value().skeleton;
}

// Runs `check` on the built-in creatures and on every shared model that is there.
template <typename Check>
void ForEachModel(const Check& check) {
  for (const std::string_view name : BuiltinModelNames()) {
    SCOPED_TRACE(name);
    check(BuiltinModel(name).value().skeleton);
  }
  const nlohmann::json catalogue = SharedCatalogue();
  if (catalogue.empty()) GTEST_SKIP() << "checked only the built-in creatures: no ../shared/models";
  for (const nlohmann::json& entry : catalogue) {
    SCOPED_TRACE(entry["file"].get<std::string>());
    check(SharedSkeleton(entry));
  }
}

RigSpec Rigged(const Skeleton& skeleton) { return AutoRig(skeleton, {}).value().spec; }

// The same places and skin, with the joints shuffled and each one's axes turned at random.
Skeleton Scrambled(const Skeleton& skeleton, const Affine& move, std::mt19937& random) {
  std::normal_distribution<float> normal;
  const std::vector<Affine> rest = RestModel(skeleton);
  std::vector<Affine> turned(rest.size());
  for (size_t j = 0; j < rest.size(); ++j) {
    const Quat turn{normal(random), normal(random), normal(random), normal(random)};
    turned[j] = Transform{move * rest[j].translation(), turn}.ToAffine();
  }
  std::vector<int> index(rest.size());
  std::iota(index.begin(), index.end(), 0);
  std::ranges::shuffle(index, random);
  Skeleton scrambled = skeleton;
  for (size_t j = 0; j < rest.size(); ++j) {
    Joint joint = skeleton.joints[j];
    const Affine local =
        joint.parent == kNoJoint ? turned[j] : turned[joint.parent].inverse() * turned[j];
    joint.rest_local = {local.translation(), Quat(local.linear())};
    if (joint.parent != kNoJoint) joint.parent = index[joint.parent];
    for (Vec3& point : joint.skin_local) point = turned[j].inverse() * (move * (rest[j] * point));
    scrambled.joints[index[j]] = joint;
  }
  return scrambled;
}

void ExpectCataloguedLegs(const RigSpec& spec, const nlohmann::json& legs) {
  ASSERT_EQ(spec.legs.size(), legs.size());
  for (size_t i = 0; i < legs.size(); ++i) {
    const auto chain = legs[i]["chain"].get<std::vector<std::string>>();
    const std::vector<std::string>& found = spec.legs[i].joints;
    // Whether an insect's short first bone is part of its leg is a matter of taste.
    const bool without_coxa = legs.size() > 4 && found.size() + 1 == chain.size();
    EXPECT_EQ(found, std::vector(chain.begin() + without_coxa, chain.end()));
    EXPECT_EQ(spec.legs[i].detached_foot, legs[i].value("detached_foot", ""));
    if (legs[i].contains("knee")) {
      EXPECT_GT(spec.legs[i].knee_direction->dot(*spec.forward), 0.9f);
    }
  }
}

TEST(AnyModel, NamelessSkeletonIsRigged) {
  ForEachModel([](const Skeleton& skeleton) {
    const RigSpec named = Rigged(skeleton);
    const RigSpec nameless = RigNameless(skeleton).spec;
    EXPECT_EQ(Legs(nameless), Legs(named));
    EXPECT_EQ(nameless.up, named.up);
    EXPECT_EQ(nameless.forward, named.forward);
    EXPECT_EQ(nameless.body, named.body);
  });
}

TEST(AutoRig, SharedModelsMatchTheirCatalogue) {
  const nlohmann::json catalogue = SharedCatalogue();
  if (catalogue.empty()) GTEST_SKIP() << "no ../shared/models";
  for (const nlohmann::json& entry : catalogue) {
    SCOPED_TRACE(entry["file"].get<std::string>());
    const RigSpec spec = Rigged(SharedSkeleton(entry));
    ExpectCataloguedLegs(spec, entry["legs"]);
    EXPECT_EQ(spec.head, entry["head"].is_null() ? "" : entry["head"].get<std::string>());
  }
}

// As an engine imports it: without the bare joints that only mark where a bone ends.
Skeleton WithoutEndJoints(const Skeleton& skeleton) {
  Skeleton kept;
  for (const int j : ParentsFirst(skeleton)) {
    Joint joint = skeleton.joints[j];
    const std::string name = absl::AsciiStrToLower(joint.name);
    const auto is_in_name = [&](const char* word) { return absl::StrContains(name, word); };
    const bool bare_leaf =
        joint.skin_local.empty() && std::ranges::count(skeleton.joints, j, &Joint::parent) == 0;
    if (bare_leaf && std::ranges::any_of(std::array{"end", "tip", "leaf", "nub"}, is_in_name)) {
      continue;
    }
    if (joint.parent != kNoJoint)
      joint.parent = *FindJoint(kept, skeleton.joints[joint.parent].name);
    kept.joints.push_back(joint);
  }
  return kept;
}

void ExpectSameLegsWithoutEndJoints(const Skeleton& skeleton) {
  const RigSpec whole = Rigged(skeleton);
  const Skeleton leafless = WithoutEndJoints(skeleton);
  const absl::StatusOr<Rig> rig = BuildRig(leafless, {});
  ASSERT_TRUE(rig.ok()) << rig.status();
  EXPECT_EQ(rig->spec.up, whole.up);
  EXPECT_GT(rig->spec.forward->dot(*whole.forward), 0.99f);
  ASSERT_EQ(rig->spec.legs.size(), whole.legs.size());
  for (size_t i = 0; i < whole.legs.size(); ++i) {
    LegSpec expected = whole.legs[i];
    if (!FindJoint(leafless, expected.joints.back()).ok()) {
      expected.joints.pop_back();
      if (!expected.detached_foot.empty()) expected.joints.push_back(expected.detached_foot);
    }
    EXPECT_EQ(rig->spec.legs[i].joints, expected.joints);
    EXPECT_EQ(rig->spec.legs[i].detached_foot, expected.detached_foot);
  }
  EXPECT_EQ(BuildRig(leafless, rig->spec).value().id, rig->id);
}

TEST(AnyModel, SkeletonWithoutLeavesIsRigged) {
  if (SharedCatalogue().empty()) GTEST_SKIP() << "no ../shared/models";
  const std::filesystem::path shared = kSharedModels.parent_path();
  std::vector<std::filesystem::path> files = {shared / "inputs/ant_no_tips.glb"};
  for (const std::filesystem::path& folder : {kSharedModels, shared / "hard-models"}) {
    for (const nlohmann::json& entry : SharedCatalogue(folder)) {
      files.push_back(folder / entry["file"].get<std::string>());
    }
  }
  for (const std::filesystem::path& file : files) {
    SCOPED_TRACE(file.filename());
    ExpectSameLegsWithoutEndJoints(LoadModel(file).value().skeleton);
  }
}

TEST(AutoRig, BuiltinCreaturesHaveTheirParts) {
  for (const auto& [name, legs] :
       {std::pair{"biped", 2}, {"quadruped", 4}, {"hexapod", 6}, {"spider", 8}, {"snake", 0}}) {
    const RigSpec spec = RigNameless(BuiltinModel(name).value().skeleton).spec;
    EXPECT_EQ(std::ssize(spec.legs), legs) << name;
    EXPECT_EQ(spec.head, "head") << name;
    EXPECT_THAT(spec.eyes, testing::ElementsAre("eye_l", "eye_r")) << name;
  }
}

TEST(AutoRig, ItsOwnResultChangesNothing) {
  ForEachModel([](const Skeleton& skeleton) {
    const RigSpec spec = Rigged(skeleton);
    EXPECT_EQ(Describe(AutoRig(skeleton, spec).value().spec), Describe(spec));
  });
}

TEST(AutoRig, BoneAxesJointOrderAndScaleDoNotMatter) {
  std::mt19937 random(1);
  ForEachModel([&](const Skeleton& skeleton) {
    for (const float scale : {0.01f, 100.0f}) {
      const Skeleton other = Scrambled(skeleton, Affine(Eigen::Scaling(scale)), random);
      EXPECT_EQ(Describe(Rigged(other)), Describe(Rigged(skeleton)));
    }
  });
}

TEST(AutoRig, AxesFollowATurnedSkeleton) {
  using Turn = Eigen::AngleAxisf;
  std::mt19937 random(2);
  ForEachModel([&](const Skeleton& skeleton) {
    const RigSpec upright = Rigged(skeleton);
    // Nothing but custom tells a snake's back from its side, or a headless crab's front.
    if (upright.legs.empty() || upright.head.empty()) return;
    for (const Turn& turn :
         {Turn(kPi / 2, Vec3::UnitX()), Turn(-kPi / 2, Vec3::UnitX()), Turn(kPi, Vec3::UnitY()),
          Turn(kPi / 2, Vec3::UnitY()), Turn(0.6f, Vec3::UnitY()), Turn(kPi / 2, Vec3::UnitZ())}) {
      SCOPED_TRACE(testing::Message()
                   << Degrees(turn.angle()) << " about " << turn.axis().transpose());
      const RigSpec spec = RigNameless(Scrambled(skeleton, Affine(turn), random)).spec;
      EXPECT_GT(spec.up->dot(turn * *upright.up), 0.999f);
      EXPECT_GT(spec.forward->dot(turn * *upright.forward), 0.98f);
      EXPECT_EQ(Legs(spec), Legs(upright));
    }
  });
}

// Whatever the tree, the result is a rig, and every leg is a line of parents and children.
TEST(AutoRig, RandomTreesGiveSoundSpecs) {
  std::mt19937 random(3);
  std::uniform_int_distribution<int> step(-2, 2);
  size_t legs = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    Sketch tree = Sketch().Chain("", {{"0", {0, 4, 0}}});
    for (int limb = 1; limb <= 1 + trial % 6; ++limb) {
      std::vector<Dot> dots(1 + random() % 7);
      Vec3 place(0, 4, 0);
      for (size_t i = 0; i < dots.size(); ++i) {
        place += Eigen::Vector3i{step(random), step(random) - 1, step(random)}.cast<float>();
        dots[i] = {std::to_string(10 * limb + i), place};
      }
      const std::string parent = tree.skeleton().joints[random() % tree.skeleton().size() / 3].name;
      random() % 3 == 0 ? tree.Chain(parent, dots) : tree.Pair(parent, dots);
    }
    if (trial % 2 == 0) tree.Flesh();
    const Skeleton& skeleton = tree.skeleton();
    const RigSpec spec = Rigged(skeleton);
    EXPECT_EQ(BuildRig(skeleton, {}).status(), absl::OkStatus()) << trial;
    EXPECT_EQ(Describe(AutoRig(skeleton, spec).value().spec), Describe(spec)) << trial;
    for (const LegSpec& leg : spec.legs) {
      ++legs;
      EXPECT_NEAR(leg.knee_direction->norm(), 1, 1e-3) << trial;
      for (size_t i = 1; i < leg.joints.size() && leg.joints[i] != leg.detached_foot; ++i) {
        EXPECT_EQ(skeleton.joints[*FindJoint(skeleton, leg.joints[i])].parent,
                  *FindJoint(skeleton, leg.joints[i - 1]));
      }
    }
  }
  EXPECT_GT(legs, 100);
}

}  // namespace
}  // namespace footfall::sketch
