// A steered body that is put under the ground.
#include <gmock/gmock.h>

#include "tests/core/behaviours/physics_scenes.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

// Solid ground at a height of zero, under a thin roof.
Terrain RoofedGround(float roof_m) {
  const Heightfield field = {{-50, 0, -50}, 100, 2, 2, std::vector<float>(4)};
  const TriangleMesh roof = {.vertices_m = {{-90, roof_m, -50}, {90, roof_m, -50}, {0, roof_m, 90}},
                             .triangles = {{0, 1, 2}}};
  std::vector<std::unique_ptr<Ground>> parts;
  parts.push_back(BuildGround(field).value());
  parts.push_back(BuildGround(roof).value());
  return {BuildGround(field).value(), JoinGrounds(std::move(parts))};
}

TEST(Buried, BodyComesUpAndWalksOn) {
  for (const Creature& creature : {Biped(), Quadruped(), Hexapod()}) {
    for (const double depth_m : {0.3, 0.7, 2.0, 5000.0}) {
      for (const float speed_mps : {0.0f, 1.0f, 4.0f}) {
        for (const Caller& caller : {Late(0), kLossy}) {
          SCOPED_TRACE(testing::Message() << creature.name << ", " << depth_m << " m down, at "
                                          << speed_mps << ", losing " << caller.lost_share);
          const Scenario buried = Steered(creature)
                                      .AnsweredBy(caller)
                                      .At(0s, StartingAt({0, -depth_m, 0}))
                                      .At(0s, Wanting({0, 0, speed_mps}));
          EXPECT_NEAR(EndOf(Play(buried, 7s)).y(), 0, 10_mm);
        }
      }
    }
  }
}

TEST(Buried, TeleportedBodyComesUpInOneCut) {
  const Scenario walk = Steered(Quadruped()).On(Hills()).At(0s, Wanting({0, 0, 1}));
  const Trace after = Play(walk.At(1s, StartingAt({3, -20, 0})), 5s).During(1.05s);
  EXPECT_EQ(std::ranges::count(after.frames, true, &Frame::cut), 1);
  ExpectSureFooted(after.During(3s), 10_mm);
}

TEST(Buried, BodyStaysUnderARoof) {
  for (const double depth_m : {0.0, 2.0, 20.0}) {
    for (const float roof_m : {0.9f, 3.0f}) {
      const Scenario indoors = Steered(Quadruped())
                                   .On(RoofedGround(roof_m))
                                   .At(0s, StartingAt({0, -depth_m, 0}))
                                   .At(0s, Wanting({0, 0, 1}));
      EXPECT_NEAR(EndOf(Play(indoors, 3s)).y(), 0, 10_mm) << depth_m << " m under " << roof_m;
    }
  }
}

}  // namespace
}  // namespace footfall::scenario
