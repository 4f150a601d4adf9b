// What becomes of worlds, rigs and clips that nobody uses.
#include "client/sdk/watch_stream.h"
#include "tests/operations/operation.h"
#include "tests/server/nodding_clip.h"

namespace footfall {
namespace {

class Idle : public AnyStore {
 protected:
  Client StartUnloading(const Flags& more = {}) {
    Flags flags = StoreFlags();
    flags.insert(flags.end(), {"--unload-idle-s", "1"});
    flags.insert(flags.end(), more.begin(), more.end());
    return Start(flags);
  }

  // Leaves the world "w" after one tick, with one creature.
  std::shared_ptr<const Rig> Populate(const Client& client) const {
    Driver driver = Driver::Connect(client, "w", Patient()).value();
    auto rig = driver.RegisterRig(skeleton_).value();
    TickAndWait(driver, {.spawns = {{7, rig}}});
    return rig;
  }

  bool Reaches(const std::string& series, double value) const {
    return Eventually([&] { return daemon_->Metric(series) == value; });
  }
};

INSTANTIATE_TEST_SUITE_P(, Idle, testing::Values("Sqlite", "Redis"),
                         [](const auto& test) { return test.param; });

TEST_P(Idle, IdleWorldIsKeptInTheStore) {
  Client client = StartUnloading();
  const auto rig = Populate(client);
  const auto clip = client.RegisterClip(*rig, Nodding(*rig)).value();
  ASSERT_THAT(client.CreateWorld("hosted", {.rate_hz = 30}), Succeeds());
  ASSERT_THAT(client.CreateWorld("doomed"), Succeeds());
  for (const char* series : {"worlds", "leases", "rigs", "clips", "tenant_memory_bytes"})
    EXPECT_TRUE(Reaches(std::string("footfall_") + series, 0)) << series;
  EXPECT_EQ(daemon_->Metric("footfall_unloaded_worlds_total"), 3);

  client = StartUnloading();
  const std::vector<WorldInfo> worlds = client.ListWorlds().value();
  ASSERT_EQ(worlds.size(), 3);
  EXPECT_EQ(worlds[2].creature_count, 1);
  EXPECT_EQ(daemon_->Metric("footfall_worlds"), 0) << "neither a start nor a list loads them";

  EXPECT_EQ(client.CreateWorld("w").code(), absl::StatusCode::kAlreadyExists);
  EXPECT_EQ(WatchStream::Open(client, "w")->Receive()->poses.at(0).id, 7);
  EXPECT_TRUE(Eventually([&] { return client.GetWorld("hosted")->tick > worlds[1].tick; }));
  EXPECT_THAT(client.GetClip(clip->id), Succeeds());
  EXPECT_THAT(client.DestroyWorld("doomed"), Succeeds());
  EXPECT_EQ(client.ListWorlds()->size(), 2);
}

TEST_P(Idle, UnloadedWorldWaitsForRoomAndCanBeDestroyedWithoutIt) {
  const Client client = StartUnloading({"--max-worlds", "1"});
  Populate(client);
  ASSERT_TRUE(Reaches("footfall_worlds", 0));
  const Driver holder = Driver::Connect(client, "other", Patient()).value();
  const WatchStream watcher = WatchStream::Open(client, "other").value();
  EXPECT_THAT(client.GetWorld("w"), FailsWith(absl::StatusCode::kResourceExhausted, "max-worlds"));
  EXPECT_THAT(client.DestroyWorld("w"), Succeeds());
}

TEST_P(Idle, UnloadedWorldKeepsItsRigAndExpiresOnlyIfAsked) {
  Client client = StartUnloading({"--max-rig-idle-s", "1"});
  Populate(client);
  ASSERT_TRUE(Reaches("footfall_rigs", 0));
  EXPECT_EQ(client.GetWorld("w")->creature_count, 1);
  ASSERT_TRUE(Reaches("footfall_unloaded_worlds_total", 2));

  client = StartUnloading({"--max-world-idle-s", "2"});
  ASSERT_TRUE(Reaches("footfall_expired_worlds_total", 1));
  EXPECT_THAT(client.ListWorlds().value(), testing::IsEmpty());
}

}  // namespace
}  // namespace footfall
