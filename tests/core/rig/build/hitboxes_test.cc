// Capsules that are fitted to bare bones, or given in the spec.
#include <limits>
#include <set>

#include "core/rig/build/hitboxes/fit_capsule.h"
#include "core/rig/spec/spec_json.h"
#include "tests/core/rig/build/dummy.h"
#include "tests/scenario/quirks.h"
#include "tests/support/matchers.h"

namespace footfall {
namespace {

absl::StatusOr<Rig> BipedWith(std::vector<HitboxSpec> hitboxes) {
  scenario::Creature biped = scenario::Biped();
  biped.spec.hitboxes = std::move(hitboxes);
  return BuildRig(biped.skeleton, biped.spec);
}

std::vector<Hitbox> HitboxesOn(const Rig& rig, std::string_view joint) {
  std::vector<Hitbox> boxes = rig.hitboxes;
  std::erase_if(boxes,
                [&](const Hitbox& box) { return rig.skeleton.joints[box.joint].name != joint; });
  return boxes;
}

TEST(Hitboxes, FitFindsTheCapsuleThatThePointsLieOn) {
  const Capsule truth = {0, {1, 2, 3}, {1.5, 2.2, 2.6}, 0.1f};
  std::vector<Vec3> points;
  for (int i = 0; i < 300; ++i) {
    const Point way(std::sin(1.3 * i), std::cos(2.9 * i), std::sin(0.7 * i + 1));
    points.emplace_back(SurfaceNearest(truth, truth.start_m + 9 * way).point_m.cast<float>());
  }
  Hitbox fit = FitCapsule(points);
  if (fit.start.x() > fit.end.x()) std::swap(fit.start, fit.end);
  EXPECT_LT((fit.start.cast<double>() - truth.start_m).norm(), 0.005);
  EXPECT_LT((fit.end.cast<double>() - truth.end_m).norm(), 0.005);
  EXPECT_NEAR(fit.radius, truth.radius_m, 0.005);
}

TEST(Hitboxes, FitOfOnePointIsThatPoint) {
  const Hitbox fit = FitCapsule(std::vector<Vec3>{{1, 2, 3}});
  EXPECT_EQ(fit.start, Vec3(1, 2, 3));
  EXPECT_EQ(fit.end, Vec3(1, 2, 3));
  EXPECT_EQ(fit.radius, 0);
}

TEST(Hitboxes, BareBonesAreCoveredWhateverTheirAxesAndUnits) {
  using namespace scenario;  // NOLINT(google-build-using-namespace)
  for (const Creature& creature : {Biped(), Snake(), InReverseOrder(WithRandomBoneAxes(Dog())),
                                   UnderArmature(Spider(), 0.01f, Quat(0.6f, 0.8f, 0, 0))}) {
    const Pose pose = RestPoseOf(creature.Build());
    const std::vector<JointToWorld> joints = PlaceJoints(pose, Convention::kGltf);
    const std::vector<Capsule> capsules = PlaceCapsules(pose, Convention::kGltf);
    const int body = creature.IndexOf(pose.rig->spec.body);
    for (int joint = 0; joint < creature.skeleton.size(); ++joint) {
      if (joint == body || !IsUnder(creature.skeleton, joint, body)) continue;
      const int parent = creature.skeleton.joints[joint].parent;
      if (!creature.skeleton.joints[parent].skin_local.empty()) continue;
      const Point middle_m = (joints[joint].translation() + joints[parent].translation()) / 2;
      EXPECT_TRUE(std::ranges::any_of(
          capsules, [&](const Capsule& one) { return SurfaceNearest(one, middle_m).gap_m < 0; }))
          << creature.name << ": " << creature.skeleton.joints[joint].name;
    }
    for (const Capsule& capsule : capsules) {
      EXPECT_LT(capsule.radius_m, 0.35 * pose.rig->leg_length) << creature.name;
    }
  }
}

TEST(Hitboxes, RingsOfACoarseMeshLeaveNoGap) {
  scenario::Creature snake = scenario::Snake();
  for (Joint& joint : snake.skeleton.joints) {
    joint.skin_local = {{0.01f, 0, 0}, {0, 0.01f, 0}, {-0.01f, 0, 0}, {0, -0.01f, 0}};
  }
  const Pose pose = RestPoseOf(snake.Build());
  const std::vector<JointToWorld> joints = PlaceJoints(pose, Convention::kGltf);
  const std::vector<Capsule> capsules = PlaceCapsules(pose, Convention::kGltf);
  for (int joint = 0; joint < snake.skeleton.size(); ++joint) {
    const int parent = snake.skeleton.joints[joint].parent;
    if (parent == kNoJoint || joint == snake.IndexOf(pose.rig->spec.body)) continue;
    const Point middle_m = (joints[joint].translation() + joints[parent].translation()) / 2;
    EXPECT_LT(SurfaceNearest(capsules[joint], middle_m).gap_m, 0) << joint;
    EXPECT_LT(SurfaceNearest(capsules[parent], middle_m).gap_m, 0) << joint;
  }
}

TEST(Hitboxes, StretchMakesACapsuleLongerAndNoFatter) {
  const Hitbox bone = {0, Vec3::Zero(), Vec3::UnitY(), 0.1f};
  EXPECT_FLOAT_EQ(bone.RadiusScale(Vec3(1, 4, 1).asDiagonal()), 1);
  EXPECT_FLOAT_EQ(bone.RadiusScale(Vec3(-3, 3, 3).asDiagonal()), 3);
}

TEST(Hitboxes, SpecChangesAddsAndOmitsAndRoundTrips) {
  const Rig fitted = BipedWith({}).value();
  const Rig edited = BipedWith({{.joint = "head", .radius = 0.3f},
                                {"head", Vec3(0, 0.3f, 0), Vec3(0, 0.7f, 0), 0.02f},
                                {.joint = "pelvis", .omit = true}})
                         .value();
  const std::vector<Hitbox> heads = HitboxesOn(edited, "head");
  ASSERT_EQ(heads.size(), 2);
  EXPECT_EQ(heads[0].start, HitboxesOn(fitted, "head").at(0).start);
  EXPECT_EQ(heads[0].radius, 0.3f);
  EXPECT_EQ(heads[1].end, Vec3(0, 0.7f, 0));
  EXPECT_EQ(HitboxesOn(edited, "pelvis").size(), 0);
  EXPECT_EQ(edited.hitboxes.size(), fitted.hitboxes.size());

  const RigSpec again = ReadSpecJson(WriteSpecJson(edited.spec)).value();
  EXPECT_EQ(BuildRig(edited.skeleton, again).value().id, edited.id);
}

TEST(Hitboxes, EveryFieldIsInTheHash) {
  std::set<uint64_t> hashes = {BipedWith({})->id};
  for (const HitboxSpec& spec : std::vector<HitboxSpec>{{.joint = "head", .omit = true},
                                                        {.joint = "head"},
                                                        {.joint = "head", .start = Vec3::Ones()},
                                                        {.joint = "head", .end = Vec3::Ones()},
                                                        {.joint = "head", .radius = 1},
                                                        {.joint = "pelvis", .radius = 1}}) {
    EXPECT_TRUE(hashes.insert(BipedWith({spec}).value().id).second);
  }
}

TEST(Hitboxes, BadSpecNamesItsField) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  for (const auto& [specs, words] : std::vector<std::pair<std::vector<HitboxSpec>, std::string>>{
           {{{.joint = "haed"}}, R"(hitboxes[0].joint: no joint "haed"; did you mean "head"?)"},
           {{{.joint = "head", .radius = 0}}, "hitboxes[0].radius: must be above 0"},
           {{{.joint = "head", .radius = kNan}}, "hitboxes[0].radius"},
           {{{.joint = "head", .start = Vec3(0, kNan, 0)}}, "hitboxes[0].start: not finite"},
           {{{.joint = "head", .end = Vec3(2e6, 0, 0)}}, "hitboxes[0].end"},
           {{{.joint = "head", .radius = 1, .omit = true}}, "hitboxes[0].omit"},
           {{{.joint = "head"}, {.joint = "head", .omit = true}}, "hitboxes[1].joint"},
           {{{.joint = "root"}}, "hitboxes[0].radius: needed"},
           {std::vector<HitboxSpec>(kMaxHitboxSpecs + 1, {"head"}), "hitboxes: more than 512"}}) {
    EXPECT_THAT(BipedWith(specs), IsInvalid(words));
  }
}

}  // namespace
}  // namespace footfall
