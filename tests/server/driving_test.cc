#include <future>

#include "client/cli/scene/crowd.h"
#include "proto/session/session.h"
#include "tests/server/live_server.h"

namespace footfall {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

constexpr int kCrowdTicks = 90;

class Driving : public LiveServer {
 protected:
  TickResult DriveCrowd(const std::string& world, int creatures) {
    Crowd crowd(rig_, creatures);
    const GroundPart hills = crowd.Terrain();
    EXPECT_THAT(client_.UploadGround(world, {&hills, 1}), Succeeds());
    TickStream stream = client_.Drive(world, {.want_state_hash = true}).value();
    TickInputs inputs;
    TickResult result;
    for (int tick = 0; tick < kCrowdTicks; ++tick) {
      crowd.NextTick(inputs);
      EXPECT_THAT(stream.Tick(inputs, result), Succeeds());
      EXPECT_THAT(result.failures, IsEmpty());
    }
    return result;
  }
};

TEST_F(Driving, ServerGivesTheBitsOfALocalWorld) {
  constexpr int kCreatures = 40;
  const TickResult remote = DriveCrowd("w", kCreatures);

  Crowd crowd(std::make_shared<const Rig>(BuildRig(skeleton_, {}).value()), kCreatures);
  const std::unique_ptr<Ground> hills = BuildGround(crowd.Terrain()).value();
  World world;
  TickInputs inputs;
  TickOutputs local;
  for (int tick = 0; tick < kCrowdTicks; ++tick) {
    crowd.NextTick(inputs);
    CastOnGround(*hills, local.probes, inputs.samples);
    ASSERT_THAT(world.Step(inputs, local), Succeeds());
  }
  EXPECT_EQ(remote.state_hash, world.StateHash());
  ASSERT_THAT(remote.poses, SizeIs(kCreatures));
  for (int joint = 0; joint < skeleton_.size(); ++joint) {
    const PoseView& expected = local.poses.back().joints;
    EXPECT_EQ(remote.poses.back().rotation(joint).coeffs(), expected.rotation(joint).coeffs());
    EXPECT_EQ(remote.poses.back().translation(joint), expected.translation(joint));
  }
}

TEST_F(Driving, WorldsTickSideBySide) {
  ASSERT_THAT(client_.CreateWorld("other"), Succeeds());
  auto other = std::async(std::launch::async, [&] { return DriveCrowd("other", 70); });
  const TickResult first = DriveCrowd("w", 70);
  EXPECT_EQ(first.state_hash, other.get().state_hash);
}

TEST_F(Driving, TicksSentAheadComeBackInOrder) {
  TickStream stream = client_.Drive("w").value();
  for (int i = 0; i < 5; ++i) ASSERT_THAT(stream.Send({}), Succeeds());
  TickResult result;
  for (uint64_t tick = 1; tick <= 5; ++tick) {
    ASSERT_THAT(stream.Receive(result), Succeeds());
    EXPECT_EQ(result.tick, tick);
  }
  EXPECT_THAT(stream.Receive(result), FailsWith(absl::StatusCode::kFailedPrecondition, "received"));
}

TEST_F(Driving, GroundAndRepliesMayPassFourMebibytes) {
  const GroundPart wide = Heightfield{.origin_m = {-600, 0, -600},
                                      .columns = 1200,
                                      .rows = 1200,
                                      .heights_m = std::vector<float>(size_t{1200} * 1200)};
  ASSERT_THAT(client_.UploadGround("w", {&wide, 1}), Succeeds());
  constexpr int kCreatures = 8000;  // 7 MB of joints.
  TickInputs inputs;
  Crowd(rig_, kCreatures).NextTick(inputs);
  TickResult result;
  ASSERT_THAT(client_.Drive("w")->Tick(inputs, result), Succeeds());
  EXPECT_EQ(result.tick, 1);
  ASSERT_THAT(result.poses, SizeIs(kCreatures));
  EXPECT_EQ(result.poses.back().id, kCreatures);
}

TEST_F(Driving, TenantsShareNeitherWorldsNorRigs) {
  const Client walking(server_->address(), {.tenant = "studio"});
  EXPECT_THAT(walking.ListWorlds().value(), IsEmpty());
  EXPECT_THAT(walking.DestroyWorld("w"), FailsWith(absl::StatusCode::kNotFound, "studio"));
  ASSERT_THAT(walking.CreateWorld("w"), Succeeds());
  TickResult result;
  ASSERT_THAT(walking.Drive("w")->Tick({.spawns = {{.id = 1, .rig = rig_}}}, result), Succeeds());
  ASSERT_THAT(result.failures, SizeIs(1));
  EXPECT_THAT(result.failures[0].status, FailsWith(absl::StatusCode::kNotFound, "spawns[0].rig"));
  EXPECT_EQ(Client(server_->address(), {.tenant = "default"}).ListWorlds()->front().tick, 0);
}

TEST_F(Driving, StoppedServerEndsOpenStreams) {
  TickStream stream = client_.Drive("w").value();
  TickResult result;
  ASSERT_THAT(stream.Tick({}, result), Succeeds());
  const std::string address = server_->address();
  server_.reset();
  EXPECT_THAT(stream.Tick({}, result), testing::Not(Succeeds()));
  EXPECT_THAT(client_.ListWorlds(), FailsWith(absl::StatusCode::kUnavailable, address));
}

}  // namespace
}  // namespace footfall
