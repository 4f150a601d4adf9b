#include "core/binding/pose_binding.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/assets/creatures/creatures.h"
#include "core/convention/convert.h"
#include "core/math/random.h"
#include "core/math/rotation.h"
#include "core/rig/spec/spec_json.h"
#include "tests/core/binding/reimport.h"
#include "tests/scenario/quirks.h"

namespace footfall {
namespace {

using scenario::Biped;
using scenario::Creature;
using scenario::Dog;
using testing::AllOf;
using testing::HasSubstr;

// Errors are measured as if each model were this big, from corner to corner.
constexpr float kModelSizeM = 2.5f;
constexpr float kMaxErrorM = 1e-3f;

using Change = Reimport& (Reimport::*)();

struct Importer {
  const char* name;
  std::vector<Change> changes;
};

std::vector<Importer> Importers() {
  using R = Reimport;
  return {
      {"mangled names", {&R::MangleNames}},
      {"other names", {&R::ReplaceNames}},
      {"misleading names", {&R::ShuffleNames}},
      {"other order", {&R::Reorder}},
      {"no leaves", {&R::DropBareLeaves}},
      {"more leaves", {&R::AddEndLeaves}},
      {"no wrappers", {&R::DropWrappers}},
      {"a root", {&R::AddRoot}},
      {"pivots", {&R::AddPivots}},
      {"other axes", {&R::TurnBoneAxes}},
      {"other units", {&R::ChangeUnits}},
      {"turned", {&R::Turn}},
      {"few digits", {&R::Turn, &R::LoseDigits}},
      {"an FBX round trip",
       {&R::DropBareLeaves, &R::AddEndLeaves, &R::SwapBoneAxes, &R::ChangeUnits, &R::AddRoot,
        &R::MangleNames, &R::AddPivots, &R::Reorder}},
      {"everything",
       {&R::DropBareLeaves, &R::DropWrappers, &R::ReplaceNames, &R::TurnBoneAxes, &R::ChangeUnits,
        &R::Turn, &R::AddEndLeaves, &R::AddRoot, &R::Reorder}},
  };
}

// Wilder than a creature's: every joint that can turn does, and some move and swell.
std::vector<Transform> RandomPose(const Rig& rig, uint64_t seed) {
  uint64_t draws = 0;
  const auto random_vector = [&] {
    Vec3 vector;
    for (float& part : vector) part = RandomShare(seed, draws++) - 0.5f;
    return vector;
  };
  std::vector<Transform> pose = rig.rest_pose;
  for (Transform& local : pose) {
    local.rotation = SmallTurn(random_vector() * 2) * local.rotation;
    local.translation += random_vector() * local.translation.norm() / 4;
    local.scale *= 1 + random_vector().x() / 8;
  }
  return pose;
}

std::vector<Affine> InRootSpace(Skeleton skeleton, const std::vector<Transform>& pose) {
  for (int j = 0; j < skeleton.size(); ++j) skeleton.joints[j].rest_local = pose[j];
  return RestModel(skeleton);
}

float SizeOf(const Rig& rig) {
  Eigen::AlignedBox3f bounds;
  for (const Affine& joint : InRootSpace(rig.skeleton, rig.rest_pose)) {
    bounds.extend(joint.translation());
  }
  return bounds.diagonal().norm();
}

// Each skin point of `other`, and each joint's place, is where the rig's pose puts it.
void ExpectSameSkin(const Rig& rig, const Skeleton& other, const std::vector<int>& sources,
                    const std::vector<Transform>& pose) {
  const absl::StatusOr<PoseBinding> binding = PoseBinding::Create(rig, other);
  ASSERT_EQ(binding.status(), absl::OkStatus());
  ASSERT_EQ(binding->joint_count(), other.size());
  std::vector<Transform> bound(other.size());
  binding->Apply(pose, bound);
  const std::vector<Affine> ours = InRootSpace(rig.skeleton, pose);
  const std::vector<Affine> theirs = InRootSpace(other, bound);
  const float limit = kMaxErrorM / kModelSizeM * SizeOf(rig);
  for (int j = 0; j < other.size(); ++j) {
    if (sources[j] == kNoJoint) continue;
    const Joint& joint = rig.skeleton.joints[sources[j]];
    if (binding->matches()[sources[j]] != kNoJoint || !joint.skin_local.empty()) {
      const int match = joint.skin_local.empty() ? binding->matches()[sources[j]] : j;
      ASSERT_LT((theirs[match].translation() - ours[sources[j]].translation()).norm(), limit)
          << joint.name;
    }
    for (size_t i = 0; i < joint.skin_local.size(); ++i) {
      const Vec3 point = theirs[j] * other.joints[j].skin_local[i];
      ASSERT_LT((point - ours[sources[j]] * joint.skin_local[i]).norm(), limit) << joint.name;
    }
  }
}

void ExpectSameSkin(const Rig& rig, const Reimport& reimport, const std::vector<Transform>& pose) {
  const Skeleton other = reimport.Build();
  std::vector<int> sources(other.size());
  for (int j = 0; j < other.size(); ++j) sources[j] = reimport.SourceOf(j);
  ExpectSameSkin(rig, other, sources, pose);
}

void ExpectBindsToEveryImporter(const Rig& rig) {
  constexpr int kSeeds = 5;
  for (const Importer& importer : Importers()) {
    for (int seed = 0; seed < kSeeds && !testing::Test::HasFatalFailure(); ++seed) {
      SCOPED_TRACE(absl::StrCat(importer.name, ", seed ", seed));
      Reimport reimport(rig.skeleton, seed);
      for (const Change change : importer.changes) (reimport.*change)();
      ExpectSameSkin(rig, reimport, RandomPose(rig, seed));
    }
  }
}

std::shared_ptr<const Rig> RigOf(const Model& model) {
  const RigSpec spec = model.spec_json.empty() ? RigSpec() : ReadSpecJson(model.spec_json).value();
  return std::make_shared<Rig>(BuildRig(model.skeleton, spec).value());
}

// With only what a binding reads.
Rig BareRig(const Skeleton& skeleton) {
  Rig rig = {.skeleton = skeleton, .motion = std::vector<JointMotion>(skeleton.size())};
  for (const Joint& joint : skeleton.joints) rig.rest_pose.push_back(joint.rest_local);
  return rig;
}

std::string Refusal(const Rig& rig, const Skeleton& other) {
  return std::string(PoseBinding::Create(rig, other).status().message());
}

std::vector<int> SameJoints(const Skeleton& skeleton) {
  std::vector<int> joints = ParentsFirst(skeleton);
  std::ranges::sort(joints);
  return joints;
}

// Gives a joint some skin, so that it matters which way it turns.
Creature WithSkin(Creature creature, std::string_view joint) {
  creature.skeleton.joints[creature.IndexOf(joint)].skin_local = {{0.05f, 0, 0}, {0, 0.05f, 0.1f}};
  return creature;
}

TEST(Binding, PoseBindsToAnotherImport) {
  for (const std::string_view name : BuiltinModelNames()) {
    const std::shared_ptr<const Rig> rig = RigOf(LoadModel(std::string(name)).value());
    for (const Convention convention :
         {Convention::kGltf, Convention::kUnity, Convention::kUnreal}) {
      SCOPED_TRACE(absl::StrCat(std::string(name), " in convention ", convention));
      ExpectBindsToEveryImporter(*RigForCaller(rig, convention));
    }
  }
}

TEST(Binding, RealModelsBindToOtherImportsAndNotToEachOther) {
  const std::filesystem::path shared = FOOTFALL_SOURCE_DIR "/../shared";
  if (!std::filesystem::exists(shared / "models")) GTEST_SKIP() << "no ../shared/models";
  std::vector<std::shared_ptr<const Rig>> rigs;
  for (const char* folder : {"models", "hard-models"}) {
    if (!std::filesystem::exists(shared / folder)) continue;
    for (const auto& entry : std::filesystem::directory_iterator(shared / folder)) {
      const std::filesystem::path& file = entry.path();
      const std::string format = file.extension();
      if (format == ".md" || format == ".json" || format == ".bin") continue;
      SCOPED_TRACE(file);
      rigs.push_back(RigOf(LoadModel(file).value()));
      ExpectBindsToEveryImporter(*rigs.back());
    }
  }
  for (const auto& rig : rigs) {
    for (const auto& other : rigs) {
      EXPECT_EQ(PoseBinding::Create(*rig, other->skeleton).ok(), rig == other);
    }
  }
}

TEST(Binding, OddSkeletonsBind) {
  const Quat z_up = Pitch(kPi / 2);
  const Creature dog = WithSkin(Dog(), "head");
  for (const Creature& creature : {UnderArmature(WithRandomBoneAxes(dog), 0.01f, z_up),
                                   Turned(dog, z_up), WithDetachedFeet(dog), InReverseOrder(dog),
                                   WithJointBefore(Biped(), "foot_l", "kneecap_l", 0)}) {
    ExpectBindsToEveryImporter(*creature.Build());
  }
}

TEST(Binding, RigWithPivotsBindsToImportWithout) {
  const Creature dog = WithSkin(Dog(), "head");
  const Rig rig = BuildRig(Reimport(dog.skeleton, 1).AddPivots().Build(), dog.spec).value();
  Reimport plain(rig.skeleton, 2);
  for (const Joint& joint : rig.skeleton.joints) {
    if (joint.name.find('$') != std::string::npos) plain.Drop(joint.name);
  }
  ExpectSameSkin(rig, plain.TurnBoneAxes(), RandomPose(rig, 3));
  ExpectSameSkin(rig, plain.ReplaceEveryName(), RandomPose(rig, 3));
}

TEST(Binding, SameImportGetsTheSameBits) {
  const auto rig = WithUnevenScale(WithRandomBoneAxes(Dog()), "head", {1, 2, 3}).Build();
  const PoseBinding binding = PoseBinding::Create(*rig, rig->skeleton).value();
  EXPECT_THAT(binding.matches(), testing::ElementsAreArray(SameJoints(rig->skeleton)));
  const std::vector<Transform> pose = RandomPose(*rig, 1);
  std::vector<Transform> bound(pose.size());
  binding.Apply(pose, bound);
  for (size_t j = 0; j < pose.size(); ++j) {
    EXPECT_EQ(bound[j].translation, pose[j].translation);
    EXPECT_EQ(bound[j].rotation.coeffs(), pose[j].rotation.coeffs());
    EXPECT_EQ(bound[j].scale, pose[j].scale);
  }
}

TEST(Binding, AddedRootStandsWhereTheModelsOriginDoes) {
  const auto rig = Turned(WithoutSpec(Dog()), Pitch(kPi / 2)).Build();
  const Skeleton other = Reimport(rig->skeleton, 1).AddRoot().Build();
  std::vector<Transform> bound(other.size());
  PoseBinding::Create(*rig, other).value().Apply(rig->rest_pose, bound);
  const Affine stand_up = rig->rest_pose[0].ToAffine() * RestModel(rig->skeleton)[0].inverse();
  EXPECT_TRUE(bound.back().ToAffine().isApprox(stand_up * RestModel(other).back(), 1e-4f));
}

TEST(Binding, StretchFollowsSwappedAxes) {
  const Creature dog = WithSkin(Dog(), "head");
  const auto rig = dog.Build();
  std::vector<Transform> pose = RandomPose(*rig, 1);
  for (Transform& local : pose) local.scale.array() *= Eigen::Array3f(0.95f, 1.1f, 1);
  ExpectSameSkin(*rig, Reimport(dog.skeleton, 2).SwapBoneAxes().ChangeUnits(), pose);
}

TEST(Binding, MirroredJointBinds) {
  Creature dog = WithSkin(Dog(), "head");
  dog.skeleton.joints[dog.IndexOf("head")].rest_local.scale.x() = -1;
  ExpectBindsToEveryImporter(*dog.Build());
}

TEST(Binding, ImportMayRestInAnotherPose) {
  const Creature dog = WithRandomBoneAxes(WithSkin(Dog(), "head"));
  const auto rig = dog.Build();
  Skeleton other = Reimport(dog.skeleton, 1).MangleNames().ChangeUnits().Build();
  for (Joint& joint : other.joints) joint.rest_local.rotation *= Pitch(0.3f);
  other.joints[dog.IndexOf("tail1")].rest_local.translation *= 1.2f;
  ExpectSameSkin(*rig, other, SameJoints(other), RandomPose(*rig, 2));

  EXPECT_THAT(Refusal(*rig, Reimport(other, 3).TurnBoneAxes().Build()), HasSubstr("same pose"));
  other.joints[dog.IndexOf("head")].rest_local.translation *= 1.2f;
  EXPECT_THAT(Refusal(*rig, other), HasSubstr("same model"));
}

TEST(Binding, LeafWithSkinMayBeMissingButNotMoved) {
  const Creature dog = WithSkin(WithEars(Dog()), "ear_l2");
  const auto rig = dog.Build();
  const Reimport earless = Reimport(dog.skeleton, 1).Drop("ear_l2");
  ExpectSameSkin(*rig, earless, RandomPose(*rig, 2));
  EXPECT_EQ(PoseBinding::Create(*rig, earless.Build())->matches()[dog.IndexOf("ear_l2")], kNoJoint);

  Skeleton long_eared = dog.skeleton;
  long_eared.joints[dog.IndexOf("ear_l2")].rest_local.translation *= 2;
  EXPECT_THAT(Refusal(*rig, long_eared), HasSubstr(R"(at the place of the rig's "ear_l2")"));
}

TEST(Binding, AnotherModelIsRefused) {
  const Creature biped = Biped();
  const auto rig = biped.Build();
  EXPECT_THAT(Refusal(*rig, Dog().skeleton), HasSubstr("is it the same model"));
  EXPECT_THAT(Refusal(*rig, Reimport(biped.skeleton, 1).Drop("knee_r").Build()),
              HasSubstr(R"("knee_r")"));

  Skeleton longer = biped.skeleton;
  longer.joints[biped.IndexOf("knee_l")].rest_local.translation *= 1.02f;
  EXPECT_THAT(Refusal(*rig, longer), HasSubstr(R"("knee_l")"));

  Skeleton cyclic = biped.skeleton;
  cyclic.joints[0].parent = biped.IndexOf("knee_l");
  EXPECT_THAT(Refusal(*rig, cyclic), HasSubstr("cycle"));
  EXPECT_THAT(Refusal(*rig, {}), HasSubstr("no joints"));
}

TEST(Binding, OtherHierarchyIsRefused) {
  const Creature dog = WithSkin(WithEars(Dog()), "ear_l1");
  Creature moved = dog;
  Joint& ear = moved.skeleton.joints[dog.IndexOf("ear_l1")];
  ear.parent = kNoJoint;
  ear.rest_local.translation = dog.PlaceOf("ear_l1").cast<float>();
  EXPECT_THAT(Refusal(*dog.Build(), moved.skeleton),
              HasSubstr(R"(parents and children of the rig's "ear_l1")"));
}

TEST(Binding, OtherUnevenScaleIsRefused) {
  const Creature dog = WithEars(Dog());
  EXPECT_THAT(Refusal(*WithUnevenScale(dog, "head", {1, 2, 1}).Build(), dog.skeleton),
              HasSubstr("uneven scales"));
}

TEST(Binding, JointsAtOnePlaceNeedNamesOrAxes) {
  Creature dog = Dog();
  for (const char* lid : {"upper_lid", "lower_lid"}) {
    dog.AddJoint(lid, "head", dog.PlaceOf("head") + Point(0.02, 0.03, 0.05));
    dog = WithSkin(dog, lid);
  }
  dog = WithRandomBoneAxes(dog);
  const auto rig = dog.Build();
  const std::vector<Transform> pose = RandomPose(*rig, 1);
  ExpectSameSkin(*rig, Reimport(dog.skeleton, 2).Reorder().MangleNames().TurnBoneAxes(), pose);
  ExpectSameSkin(*rig, Reimport(dog.skeleton, 2).Reorder().ReplaceEveryName(), pose);
  Skeleton two_wrong = Reimport(dog.skeleton, 2).TurnBoneAxes().Build();
  std::swap(two_wrong.joints[dog.IndexOf("head")].name,
            two_wrong.joints[dog.IndexOf("tail1")].name);
  ExpectSameSkin(*rig, two_wrong, SameJoints(two_wrong), pose);
  EXPECT_THAT(Refusal(*rig, Reimport(dog.skeleton, 2).ReplaceEveryName().TurnBoneAxes().Build()),
              AllOf(HasSubstr("_lid"), HasSubstr("could be")));
}

TEST(Binding, FlatTwinsNeedNamesOrAxes) {
  Creature flat = WithSkin(Biped({.extension = 1}), "head");
  for (Joint& joint : flat.skeleton.joints) joint.rest_local.translation.z() = 0;
  flat = WithRandomBoneAxes(flat);
  const auto rig = flat.Build();
  const std::vector<Transform> pose = RandomPose(*rig, 1);
  for (int seed = 0; seed < 4; ++seed) {
    const Reimport turned = Reimport(flat.skeleton, seed).Reorder().Turn();
    ExpectSameSkin(*rig, Reimport(turned).MangleNames().TurnBoneAxes(), pose);
    ExpectSameSkin(*rig, Reimport(turned).ReplaceEveryName(), pose);
    EXPECT_THAT(Refusal(*rig, Reimport(turned).ReplaceEveryName().TurnBoneAxes().Build()),
                HasSubstr("could be"));
  }
}

TEST(Binding, MostJointsAtOnePlaceBindByName) {
  Skeleton star;
  for (int j = 0; j < kMaxJoints; ++j) {
    star.joints.push_back({absl::StrCat("ray", j), j == 0 ? kNoJoint : 0, {}, {{0.1f, 0, 0}}});
  }
  const Rig rig = BareRig(star);
  EXPECT_THAT(PoseBinding::Create(rig, star).value().matches(),
              testing::ElementsAreArray(SameJoints(star)));
  EXPECT_THAT(Refusal(rig, Reimport(star, 1).ReplaceEveryName().Build()), HasSubstr("one place"));
}

TEST(Binding, LongestLineOfJointsBinds) {
  Skeleton line;
  for (int j = 0; j < kMaxJoints; ++j) {
    line.joints.push_back({absl::StrCat("link", j), j - 1, {Vec3(0, 0, 0.01f)}, {{0.1f, 0.1f, 0}}});
  }
  const Rig rig = BareRig(line);
  std::vector<Transform> pose = rig.rest_pose;
  for (Transform& local : pose) local.rotation = Yaw(0.01f);
  ExpectSameSkin(rig, Reimport(line, 1).ReplaceEveryName().Reorder().Turn(), pose);
  ExpectSameSkin(rig, Reimport(line, 2).ReplaceEveryName().TurnBoneAxes().ChangeUnits(), pose);
}

}  // namespace
}  // namespace footfall
