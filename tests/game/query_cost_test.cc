// Giants in a heap on fine ground, and shots into them.
#include "client/sdk/hits.h"
#include "tests/game/game_server.h"

namespace footfall {
namespace {

TEST_F(GameServers, ProbeAndQueryCostIsBounded) {
  constexpr int kSide = 1025;
  constexpr CreatureId kHeap = 6000;
  const GroundPart fine =
      Heightfield{{-5, 0, -5}, 0.01f, kSide, kSide, std::vector<float>(size_t{kSide} * kSide)};
  ASSERT_THAT(client_.CreateWorld("heap"), Succeeds());
  ASSERT_THAT(client_.UploadGround("heap", {&fine, 1}), Succeeds());

  // Were a probe to try the million cells under it, this tick would take hours.
  TickInputs inputs = {.spawns = {{kHeap + 1, rig_, {{1e4, 0, 0}}}}};
  for (CreatureId id = 1; id <= kHeap; ++id) inputs.spawns.push_back({id, rig_, {}, 100});
  TickStream stream = client_.Drive("heap").value();
  TickResult result;
  ASSERT_THAT(stream.Tick(inputs, result), Succeeds());

  const HitQuery into_the_heap = HitOverlap{result.time_s, Point::Zero(), 1};
  const HitQuery elsewhere = HitOverlap{result.time_s, {1e4, 0, 0}, 1};
  std::vector<HitQuery> queries(128, into_the_heap);
  queries[1] = queries.back() = elsewhere;
  const auto results = QueryHits(client_, "heap", queries).value().results;
  EXPECT_THAT(results[0], FailsWith(absl::StatusCode::kResourceExhausted, "too many creatures"));
  EXPECT_EQ(results[1].value().at(0).creature, kHeap + 1);
  EXPECT_THAT(results.back(), FailsWith(absl::StatusCode::kResourceExhausted, "ask fewer"));
}

}  // namespace
}  // namespace footfall
