#include "proto/wire/ground.h"

#include "tests/proto/wire/round_trip.h"

namespace footfall {
namespace {

v1::Ground TwoParts() {
  return FromText<v1::Ground>(R"(
    parts {heightfield {origin_m {x: 1 y: 2 z: 3} cell_m: 0.5 columns: 3 rows: 2
                        heights_m: [1, 2, 3, 4, 5, 6] surfaces: [6, 5, 4, 3, 2, 1]}}
    parts {triangles {origin_m {x: 9} vertices_m: [0, 0, 0, 1, 0, 0, 0, 0, 1]
                      indices: [0, 1, 2, 2, 1, 0] surfaces: [7, 8]}})");
}

TEST(WireGround, EveryFieldSurvivesARoundTrip) {
  const v1::Ground ground = TwoParts();
  ASSERT_THAT(UnsetFields(ground), testing::IsEmpty());
  EXPECT_THAT(WriteGround(ReadGround(ground).value()), EqualsProto(ground));
}

TEST(WireGround, ChunksOfAnySizeAssembleIntoTheWhole) {
  EXPECT_EQ(SplitGround(TwoParts(), 3).size(), 2 + 3);
  for (int values = 1; values <= 10; ++values) {
    GroundAssembler assembler;
    for (const v1::GroundChunk& chunk : SplitGround(TwoParts(), values)) {
      ASSERT_THAT(assembler.Add(chunk), Succeeds());
    }
    EXPECT_THAT(std::move(assembler).Finish(), EqualsProto(TwoParts())) << values;
  }
}

TEST(WireGround, FaultsNameTheirField) {
  const auto more_triangles = FromText<v1::GroundChunk>("part {triangles {}} continues: true");
  GroundAssembler assembler;
  EXPECT_THAT(assembler.Add({}), IsInvalid("chunks[0].part: has neither"));
  EXPECT_THAT(assembler.Add(more_triangles), IsInvalid("chunks[1].continues"));
  EXPECT_THAT(assembler.Add(FromText<v1::GroundChunk>("part {heightfield {}}")), Succeeds());
  EXPECT_THAT(assembler.Add(more_triangles), IsInvalid("chunks[3].continues"));
  EXPECT_THAT(ReadGround(FromText<v1::Ground>("parts {triangles {indices: [0, 1]}}")),
              IsInvalid("parts[0].indices: 2"));
  EXPECT_THAT(ReadGround(FromText<v1::Ground>("parts {triangles {vertices_m: 0}}")),
              IsInvalid("parts[0].vertices_m: 1"));
}

}  // namespace
}  // namespace footfall
