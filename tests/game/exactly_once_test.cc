// What a writer may rely on when its stream breaks, said in the protos' own terms.
#include "client/sdk/internal/call_once.h"
#include "footfall/v1/world_service.grpc.pb.h"
#include "proto/session/kept_replies.h"
#include "tests/game/game_server.h"

namespace footfall {
namespace {

absl::StatusOr<v1::TickOutputs> TickOnce(const Client& client, const std::string& inputs) {
  FOOTFALL_ASSIGN_OR_RETURN(
      const v1::TickResponse response,
      CallOnce(
          *client.connection(), &v1::WorldService::Stub::Tick, "w",
          FromText<v1::TickRequest>("inputs {dt_s: 0.02 want_state_hash: true " + inputs + "}")));
  return response.outputs();
}

TEST_F(GameServers, RetriedTickAppliesOnce) {
  using enum absl::StatusCode;
  ASSERT_THAT(client_.CreateWorld("w"), Succeeds());
  const std::string first = "tick: 1 spawns {id: 1 rig: " + std::to_string(rig_->id) + "}";
  const v1::TickOutputs reply = TickOnce(client_, first).value();
  ASSERT_EQ(reply.poses_size(), 1);
  EXPECT_THAT(TickOnce(client_, first).value(), EqualsProto(reply));

  const v1::TickOutputs second = TickOnce(client_, "tick: 2").value();
  EXPECT_THAT(TickOnce(client_, first).value(), EqualsProto(reply));
  EXPECT_THAT(TickOnce(client_, "tick: 2 despawns: 1"), FailsWith(kAlreadyExists, "2 conflicts"));
  EXPECT_THAT(TickOnce(client_, "tick: 4 despawns: 1"), FailsWith(kOutOfRange, "the next is 3"));
  EXPECT_THAT(TickOnce(client_, "tick: 2").value(), EqualsProto(second));
  EXPECT_EQ(client_.ListWorlds()->at(0).tick, 2);
  EXPECT_EQ(client_.ListWorlds()->at(0).creature_count, 1);

  for (int tick = 3; tick <= kKeptReplies + 1; ++tick)
    ASSERT_THAT(TickOnce(client_, ""), Succeeds());
  EXPECT_THAT(TickOnce(client_, "tick: 2").value(), EqualsProto(second));
  EXPECT_THAT(TickOnce(client_, first), FailsWith(kAlreadyExists, "only the last 8 replies"));
}

TEST_F(GameServers, FencedWriterGetsNoReplyAgain) {
  ASSERT_THAT(client_.CreateWorld("w"), Succeeds());
  const v1::TickOutputs reply = TickOnce(client_, "tick: 1").value();
  EXPECT_EQ(client_.ClaimWorld("w")->epoch, 1);
  EXPECT_THAT(TickOnce(client_, "tick: 1"), FailsWith(absl::StatusCode::kAborted, "is stale"));
  EXPECT_THAT(TickOnce(client_, "tick: 1 epoch: 1").value(), EqualsProto(reply));
}

}  // namespace
}  // namespace footfall
