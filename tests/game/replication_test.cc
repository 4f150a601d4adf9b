// Packets from a driver, on a server and in-process, in an engine's convention too.
#include "client/sdk/replication.h"

#include "core/convention/convert.h"
#include "core/replication/format/packet.h"
#include "tests/game/driving.h"
#include "tests/game/game_server.h"
#include "tests/support/followed.h"

namespace footfall {
namespace {

constexpr double kTickS = 1.0 / 60;

// Returns how many creatures were shown.
size_t FollowCrowd(Driver& driver, const Skeleton& skeleton, const Interest& interest) {
  CrowdGame game(driver, skeleton, 20);
  Replicator replicator;
  Follower follower;
  EXPECT_THAT(replicator.SetOptions({interest}), Succeeds());
  EXPECT_THAT(follower.RegisterRig(skeleton).status(), Succeeds());
  TickResult shown;
  JointMisses misses;
  for (int tick = 0; tick < 180; ++tick) {
    game.PlayRound(1);
    for (const std::string& packet : replicator.Write(*game.results.back()->replication)) {
      EXPECT_THAT(follower.Receive(packet), Succeeds());
      EXPECT_THAT(replicator.Receive(follower.Acknowledge()), Succeeds());
    }
    EXPECT_THAT(follower.Step(kTickS, shown), Succeeds());
    if (tick > 60) misses.Add(shown.poses, shown.time_s, driver.history());
  }
  EXPECT_LT(misses.p99_m(), 0.02);
  return shown.poses.size();
}

TEST_F(GameServers, RemoteAndLocalDriversFeedAFollower) {
  const DriverOptions options = Patient({.replicates = true});
  Driver remote = Driver::Connect(client_, "w", options).value();
  Driver local = Driver::InProcess(options).value();
  EXPECT_EQ(FollowCrowd(remote, skeleton_, {}), 20);
  EXPECT_EQ(FollowCrowd(local, skeleton_, {.creatures = {9, 3}}), 2);
}

TEST_F(GameServers, RemoteDriverFetchesPosesForAnotherSimulation) {
  Driver driver = Driver::Connect(client_, "w", Patient({.replicates = true})).value();
  CrowdGame game(driver, skeleton_, 3);
  Replicator replicator;
  replication::Packet packet;
  for (int tick = 0; tick < 12; ++tick) {
    game.PlayRound(1);
    for (const std::string& bytes : replicator.Write(*game.results.back()->replication)) {
      ASSERT_THAT(replication::ReadPacket(bytes, packet), Succeeds());
      replication::Header header = packet.header;
      ++header.simulation;
      ASSERT_THAT(replicator.Receive(replication::WriteAcknowledgement({header})), Succeeds());
    }
  }
  EXPECT_EQ(
      std::ranges::count(packet.records, replication::Kind::kPose, &replication::WireRecord::kind),
      3);
}

TEST_F(GameServers, FollowerHasItsOwnConvention) {
  const Skeleton skeleton = FromCore(Convention::kUnreal, skeleton_);
  Driver driver = Driver::Connect(client_.WithConvention(Convention::kUnreal), "w",
                                  Patient({.replicates = true}))
                      .value();
  const std::shared_ptr<const Rig> rig = driver.RegisterRig(skeleton).value();
  Replicator replicator;
  Follower follower({.convention = Convention::kUnreal});
  ASSERT_THAT(replicator.SetOptions({{.region = {{{1000, 0, 0}, 300}}}}), Succeeds());
  ASSERT_THAT(follower.RegisterRig(skeleton).status(), Succeeds());
  TickInputs inputs = {.spawns = {{1, rig, {{0, 0, 0}}}, {2, rig, {{1100, 50, 0}}}}};
  TickResult shown;
  for (int tick = 0; tick < 30; ++tick) {
    const auto result = TickAndWait(driver, std::exchange(inputs, {}));
    for (const std::string& packet : replicator.Write(*result->replication))
      ASSERT_THAT(follower.Receive(packet), Succeeds());
    ASSERT_THAT(follower.Step(kTickS, shown), Succeeds());
  }
  ASSERT_EQ(shown.poses.size(), 1);
  EXPECT_LT((shown.poses[0].root.position_m - Point(1100, 50, 0)).norm(), 0.2);
}

}  // namespace
}  // namespace footfall
