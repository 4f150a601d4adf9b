// How well the fitted capsules stand for the meshes of whole models.
#include <gmock/gmock.h>

#include <filesystem>
#include <iostream>
#include <random>

#include "absl/strings/str_format.h"
#include "client/assets/creatures/creatures.h"
#include "core/rig/spec/spec_json.h"
#include "tests/core/rig/build/dummy.h"

namespace footfall {
namespace {

struct Marksmanship {
  double caught;   // Of the rays through the mesh, the share that a capsule stops.
  double merited;  // Of those that a capsule stops, the share that go through the mesh.
};

// From every side, evenly.
Marksmanship ShootAt(const Model& model) {
  const RigSpec spec = model.spec_json.empty() ? RigSpec() : ReadSpecJson(model.spec_json).value();
  const Dummy dummy(model, BuildRig(model.skeleton, spec).value());
  const double reach_m = 0.6 * dummy.bounds_m().diagonal().norm();
  std::mt19937 bits(7);
  std::normal_distribution<double> normal;
  std::uniform_real_distribution<double> any(-1, 1);
  int on_skin = 0;
  int on_capsules = 0;
  int on_both = 0;
  while (on_skin < 2000) {
    const Point way = Point{normal(bits), normal(bits), normal(bits)}.normalized();
    const Point across = way.unitOrthogonal();
    const Eigen::Vector2d aside{any(bits), any(bits)};
    const Point offset = aside.x() * across + aside.y() * way.cross(across) - 2 * way;
    const UnitRay ray = {dummy.bounds_m().center() + reach_m * offset, way};
    const bool skin = dummy.SkinStops(ray);
    const bool capsule = dummy.CapsuleStops(ray);
    on_skin += skin ? 1 : 0;
    on_capsules += capsule ? 1 : 0;
    on_both += skin && capsule ? 1 : 0;
  }
  const Marksmanship score = {1.0 * on_both / on_skin, 1.0 * on_both / on_capsules};
  std::cout << absl::StrFormat("%-10s caught %.1f%%, merited %.1f%%\n", model.name,
                               100 * score.caught, 100 * score.merited);
  return score;
}

TEST(Hitboxes, FitTheBuiltInCreatures) {
  for (const std::string_view name : BuiltinModelNames()) {
    const Marksmanship score = ShootAt(BuiltinModel(name).value());
    EXPECT_GT(score.caught, 0.97) << name;
    EXPECT_GT(score.merited, 0.7) << name;
  }
}

// The crab is left out, since its legs are weighted to its spine.
TEST(Hitboxes, FitRealModelsEvenWithCoarseMeshes) {
  const std::filesystem::path folder = FOOTFALL_SOURCE_DIR "/../shared/models";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no ../shared/models";
  for (const std::string file : {"biped.fbx", "bird.glb", "farmhorse.fbx", "fox.glb", "horse.glb",
                                 "mage.glb", "snake.glb", "spider.glb", "trex.fbx", "unreal.glb"}) {
    const Marksmanship score = ShootAt(LoadModel(folder / file).value());
    EXPECT_GT(score.caught, 0.95) << file;
    // The mage's head carries a hat with a wide brim, which no one capsule resembles.
    EXPECT_GT(score.merited, file == "mage.glb" ? 0.55 : 0.7) << file;
  }
}

}  // namespace
}  // namespace footfall
