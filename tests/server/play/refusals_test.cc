// Every status code that Play and Watch list, their limits, and what the metrics say of them.
#include <cmath>

#include "client/sdk/internal/duplex.h"
#include "footfall/v1/play_service.grpc.pb.h"
#include "footfall/v1/watch_service.grpc.pb.h"
#include "server/play/lobby.h"
#include "server/watch/broadcast.h"
#include "tests/server/hosted_world.h"
#include "tests/support/shell.h"

namespace footfall {
namespace {

using absl::StatusCode;
using testing::HasSubstr;

class SharingRefusals : public SharedWorlds {
 protected:
  // Sends requests that the SDK would not, and gives the status with which the stream ends.
  template <typename Stub, typename Request, typename Response>
  absl::Status EndOf(std::unique_ptr<grpc::ClientReaderWriter<Request, Response>> (Stub::*method)(
                         grpc::ClientContext*),
                     const std::vector<std::string>& requests) {
    Duplex<Request, Response> stream;
    absl::Status status = stream.Open(client_, "w", method);
    for (const std::string& request : requests) stream.Write(FromText<Request>(request));
    for (Response response; status.ok();) status = stream.Read(response);
    return status;
  }
};

TEST_F(SharingRefusals, HostedAndDrivenWorldsKeepToTheirKind) {
  for (double rate_hz : {-1.0, 0.5, 241.0, double{NAN}}) {
    EXPECT_THAT(client_.CreateWorld("x", {.rate_hz = rate_hz}), IsInvalid("rate_hz")) << rate_hz;
  }
  ASSERT_THAT(client_.CreateWorld("d"), Succeeds());
  EXPECT_THAT(Player::Join(client_, "d"), FailsWith(StatusCode::kFailedPrecondition, "driven"));
  TickResult result;
  EXPECT_THAT(client_.Drive("w")->Tick({}, result),
              FailsWith(StatusCode::kFailedPrecondition, "hosted"));
}

TEST_F(SharingRefusals, MissingOrDestroyedWorldIsNotFound) {
  EXPECT_THAT(Player::Join(client_, "x"), FailsWith(StatusCode::kNotFound, "no world"));
  EXPECT_THAT(WatchStream::Open(client_, "x"), FailsWith(StatusCode::kNotFound, "no world"));

  Player player = Join();
  Tell(player, {});
  WatchStream watcher = Watch();
  ASSERT_THAT(watcher.Receive(), Succeeds());
  ASSERT_THAT(client_.DestroyWorld("w"), Succeeds());
  EXPECT_THAT(player.AwaitApplied(), FailsWith(StatusCode::kNotFound, "destroyed"));
  EXPECT_THAT(watcher.Receive(), FailsWith(StatusCode::kNotFound, "destroyed"));
}

TEST_F(SharingRefusals, BadRequestEndsOnlyItsOwnStream) {
  WatchStream bystander = Watch();
  const auto watch = &v1::WatchService::Stub::Watch;
  EXPECT_THAT(EndOf(watch, {"acknowledgement {frame: 0}"}), IsInvalid("join"));
  EXPECT_THAT(EndOf(watch, {"join {}", "join {}"}), IsInvalid("join"));
  EXPECT_THAT(EndOf(watch, {"join {}", ""}), IsInvalid("kind"));
  EXPECT_THAT(EndOf(watch, {"join {}", "acknowledgement {frame: 2}"}),
              IsInvalid("has not been sent"));
  EXPECT_THAT(EndOf(watch, {"join {window: 65}"}), IsInvalid("join.window"));
  EXPECT_THAT(EndOf(watch, {"join {format: 9}"}), IsInvalid("join.format"));
  EXPECT_THAT(EndOf(watch, {"join {interest {region {}}}"}), IsInvalid("radius_m"));
  EXPECT_THAT(EndOf(watch, {"join {}", "interest {max_rate_hz: nan}"}), IsInvalid("max_rate_hz"));

  const auto play = &v1::PlayService::Stub::Play;
  EXPECT_THAT(EndOf(play, {"command {number: 1}"}), IsInvalid("join"));
  EXPECT_THAT(EndOf(play, {"join {}", ""}), IsInvalid("kind"));
  Player player = Join();
  ASSERT_THAT(player.Send({.props = std::vector<Stimulus>(kMaxPropsPerPlayer + 1)}), Succeeds());
  EXPECT_THAT(player.AwaitReceived(), IsInvalid("props.stimuli"));

  ASSERT_THAT(bystander.Receive(), Succeeds());
  Step();
  EXPECT_EQ(bystander.Receive().value().tick, 1);
}

class SharingMetrics : public SharedWorlds {
 protected:
  SharingMetrics() : SharedWorlds("127.0.0.1:0") {}
};

TEST_F(SharingMetrics, CountPlayersWatchersAndFrames) {
  const Player player = Join();
  WatchStream watcher = Watch({.window = 1});
  Step(4);
  ASSERT_THAT(watcher.Receive(), Succeeds());
  ASSERT_THAT(watcher.Receive(), Succeeds());
  const std::string page =
      RunShell("curl -sS --noproxy '*' http://" + server_->metrics_address() + "/metrics").output;
  EXPECT_THAT(page, HasSubstr("\nfootfall_players 1\n"));
  EXPECT_THAT(page, HasSubstr("\nfootfall_watchers 1\n"));
  EXPECT_THAT(page, HasSubstr("\nfootfall_frames_total 2\n"));
  EXPECT_THAT(page, HasSubstr("\nfootfall_dropped_frames_total 3\n"));
  EXPECT_THAT(page, HasSubstr("\nfootfall_overruns_total 0\n"));
}

TEST(BroadcastRules, WatchersAreLimited) {
  Host host(ServerOptions{});
  Broadcast broadcast({}, host);
  const std::vector<WakeCallback> wakes(kMaxWatchersPerWorld + 1, [] {});
  for (size_t i = 1; i < wakes.size(); ++i) {
    ASSERT_THAT(broadcast.Subscribe(wakes[i], {}), Succeeds());
  }
  EXPECT_THAT(broadcast.Subscribe(wakes[0], {}),
              FailsWith(StatusCode::kResourceExhausted, "4096 watchers"));
  broadcast.Unsubscribe(wakes[1]);
  EXPECT_THAT(broadcast.Subscribe(wakes[0], {}), Succeeds());
}

class LobbyRules : public testing::Test {
 protected:
  // Gives the inputs of a tick that ends at that time.
  v1::TickInputs TickUntil(double time_s) {
    v1::TickInputs inputs;
    ToProto(lobby_.NextTick(), inputs);
    lobby_.Settle({.time_s = time_s});
    return inputs;
  }

  void Command(const std::string& text) {
    ASSERT_THAT(lobby_.Command(seat_, FromText<v1::PlayerCommand>(text)), Succeeds());
  }

  Host host_{ServerOptions{}};
  Lobby lobby_{{.rate_hz = 30},
               [](uint64_t) { return std::make_shared<const Rig>(); },
               [](uint64_t) { return absl::NotFoundError("no clip"); },
               host_};
  const WakeCallback wake_ = [] {};
  const v1::PlayerWelcome welcome_ = lobby_.Join("", wake_).value();
  const Lobby::Seat seat_{welcome_.player(), &wake_};
};

TEST_F(LobbyRules, RepeatedCommandAppliesOnce) {
  Command("number: 1 spawns {}");
  Command("number: 1 spawns {}");
  EXPECT_EQ(TickUntil(1).spawns_size(), 1);
}

TEST_F(LobbyRules, AbsentPlayerIsRemovedAfterThirtySeconds) {
  Command("number: 1 spawns {id: 7}");
  TickUntil(1);
  lobby_.Disconnect(seat_);
  TickUntil(30.9);
  EXPECT_THAT(TickUntil(31).despawns(), testing::IsEmpty());
  EXPECT_THAT(TickUntil(32).despawns(), testing::ElementsAre(7));
  EXPECT_THAT(lobby_.Join(welcome_.resume_token(), wake_),
              FailsWith(StatusCode::kNotFound, "resume_token"));
}

TEST_F(LobbyRules, PlayersAndTheirCreaturesAreLimited) {
  for (size_t i = 1; i < kMaxPlayersPerWorld; ++i) ASSERT_THAT(lobby_.Join("", wake_), Succeeds());
  EXPECT_THAT(lobby_.Join("", wake_), FailsWith(StatusCode::kResourceExhausted, "1024 players"));

  for (int i = 1; i <= kMaxCreaturesPerPlayer + 1; ++i) {
    Command(absl::StrCat("number: ", i, " spawns {}"));
  }
  const v1::CommandAcknowledgement news = lobby_.TakeAcknowledgement(seat_).value().value();
  ASSERT_EQ(news.failures_size(), 1);
  EXPECT_THAT(news.failures(0).message(), HasSubstr("may own 4096"));
}

}  // namespace
}  // namespace footfall
