#include "server/worlds/world_history.h"

#include "client/assets/model.h"
#include "tests/support/matchers.h"

namespace footfall {
namespace {

// One creature that is a metre farther along +Z at each tick.
class WorldWithHistory : public testing::Test {
 protected:
  void Run(int ticks, WorldHistory& history, size_t most_bytes = kMaxHistoryBytes) {
    for (int i = 0; i < ticks; ++i) {
      v1::TickInputs request;
      const uint64_t tick = session_.world().tick() + 1;
      TickInputs inputs = {.dt_s = 0.125, .creatures = {{1, Root{Point(0, 0, 1.0 * tick)}}}};
      if (tick == 1) inputs.spawns = {{1, rig_}};
      ToProto(inputs, request);
      const auto no_clip = [](uint64_t) { return std::shared_ptr<const Clip>(); };
      ASSERT_THAT(session_.Tick(
                      request, [&](uint64_t) { return rig_; }, no_clip),
                  Succeeds());
      history.OnTick(session_, most_bytes);
    }
  }

  std::shared_ptr<const Rig> rig_ =
      std::make_shared<Rig>(BuildRig(LoadModel("quadruped")->skeleton, {}).value());
  Session session_;
};

TEST_F(WorldWithHistory, ReachesBackLessFarAtItsLimitOfMemory) {
  constexpr size_t kMostBytes = 4000;
  WorldHistory kept(10);
  Run(40, kept, kMostBytes);
  EXPECT_LE(kept.bytes(), kMostBytes);
  const History history = kept.Read().value();
  EXPECT_THAT(history.tick_count(), testing::AllOf(testing::Gt(1), testing::Lt(10)));
  EXPECT_EQ(history.PoseAt(1, 5).value().root.position_m.z(), 40);
  EXPECT_THAT(history.PoseAt(1, 1), FailsWith(absl::StatusCode::kOutOfRange, "outside"));
}

TEST_F(WorldWithHistory, TicksThatAQueryHoldsAreNotWrittenOver) {
  WorldHistory kept(1);
  Run(20, kept);
  const size_t steady_bytes = kept.bytes();
  const History held = kept.Read().value();
  Run(40, kept);
  EXPECT_EQ(held.PoseAt(1, 2).value().root.position_m.z(), 16);
  EXPECT_EQ(kept.Read()->PoseAt(1, 7).value().root.position_m.z(), 56);
  EXPECT_EQ(kept.bytes(), steady_bytes);
}

TEST_F(WorldWithHistory, NothingIsBlendedAcrossTicksThatItNeverSaw) {
  WorldHistory kept(1);
  WorldHistory other(1);
  Run(3, kept);
  Run(2, other);
  Run(1, kept);
  EXPECT_EQ(kept.Read()->tick_count(), 1);
}

}  // namespace
}  // namespace footfall
