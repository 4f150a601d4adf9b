// Players and watchers that go on by themselves, through cuts and restarts.
#include <csignal>
#include <filesystem>
#include <future>

#include "client/sdk/internal/playing/pending_commands.h"
#include "client/sdk/watcher.h"
#include "tests/operations/operation.h"
#include "tests/server/hosted_world.h"

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr ResumeOptions kQuickToDoubt = {kPatience, std::chrono::milliseconds(100)};
constexpr ResumeOptions kQuickToGiveUp = {.give_up_after = std::chrono::milliseconds(50)};

// The world ticks only when the test says so, and `far_` reaches it through a proxy.
class Resuming : public SharedWorlds {
 protected:
  // Refuses every connection until `Mend`. Nothing listens on port 0.
  void Sever() {
    const int cuts = proxy_.cuts();
    proxy_.Redirect("127.0.0.1:0");
    proxy_.CutAfter(0);
    ASSERT_TRUE(Eventually([&] { return proxy_.cuts() > cuts; }));
  }

  void Mend() { proxy_.Redirect(server_->address()); }

  Proxy proxy_{server_->address()};
  Client far_{proxy_.address()};
};

TEST_F(Resuming, PlayerSendsThroughAnOutage) {
  Player player = Player::Join(far_, "w").value();
  ASSERT_THAT(Tell(player, {.spawns = {At(0)}}).failures, IsEmpty());
  Sever();
  ASSERT_TRUE(Eventually([&] { return !player.link().status.ok(); }));
  EXPECT_EQ(player.Send({.spawns = {At(2)}}).value(), 2);
  EXPECT_EQ(player.Poll().value().received, 1);

  Mend();
  EXPECT_EQ(player.AwaitReceived().value().received, 2);
  Step();
  EXPECT_THAT(player.AwaitApplied().value().spawned, ElementsAre(1, 2));
  EXPECT_THAT(IdsIn(Look()), ElementsAre(1, 2));
  EXPECT_THAT(player.link().status, Succeeds());
  EXPECT_GE(player.link().resumes, 1);
}

TEST_F(Resuming, SpawnsWhoseAcknowledgementWasLostAreInTheReceipt) {
  Player player = Player::Join(far_, "w").value();
  Apply(player, {.spawns = {At(0, 0, 5), At(2, 0, 6)}});
  Tell(player, {.despawns = {5}, .spawns = {At(4, 0, 9), At(6), At(8, 0, 5)}});
  proxy_.Swallow();
  Step();
  Sever();
  Mend();
  const Receipt receipt = player.AwaitApplied().value();
  EXPECT_THAT(receipt.spawned, ElementsAre(9, 1, 5));
  EXPECT_EQ(receipt.tick, tick_);
  EXPECT_TRUE(receipt.may_lack_failures);
  EXPECT_FALSE(receipt.rolled_back);
}

TEST_F(Resuming, ConnectionThatIsDeadButOpenIsReplaced) {
  Player player = Player::Join(far_, "w", "", kQuickToDoubt).value();
  ResumingWatch frames = ResumingWatch::Open(far_, "w", {}, kQuickToDoubt).value();
  ASSERT_THAT(frames.Receive(), Succeeds());
  proxy_.Swallow();
  Apply(player, {.spawns = {At(0)}});
  EXPECT_THAT(frames.Receive().value().entered, ElementsAre(1));
  for (const LinkState& link : {player.link(), frames.link()})
    EXPECT_THAT(link.last_cut, FailsWith(absl::StatusCode::kDeadlineExceeded, "no reply in 100"));
}

TEST_F(Resuming, LongOutageEndsWithItsCause) {
  Player player = Player::Join(far_, "w", "", kQuickToGiveUp).value();
  const Watcher watcher = Watcher::Join(far_, "w", {}, 0.1, kQuickToGiveUp).value();
  ASSERT_THAT(player.Send({}), Succeeds());
  Sever();
  const auto gave_up =
      FailsWith(absl::StatusCode::kUnavailable, "gave up after 50 ms: the server at");
  EXPECT_THAT(player.AwaitApplied(), gave_up);
  EXPECT_THAT(player.Send({}), gave_up);
  ASSERT_TRUE(Eventually([&] { return !watcher.status().ok(); }));
  EXPECT_THAT(watcher.status(), gave_up);

  EXPECT_THAT(Player::Join(far_, "w"), FailsWith(absl::StatusCode::kUnavailable, "is unavailable"));
  EXPECT_THAT(Watcher::Join(far_, "w"),
              FailsWith(absl::StatusCode::kUnavailable, "is unavailable"));
  EXPECT_THAT(Player::Join(client_, "w", "", {.reply_timeout = {}}), IsInvalid("reply_timeout"));
}

TEST_F(Resuming, KeptCommandsAreLimited) {
  Player player = Player::Join(far_, "w").value();
  Sever();
  for (size_t i = 0; i < kMaxKeptCommands; ++i) ASSERT_THAT(player.Send({}), Succeeds());
  EXPECT_THAT(player.Send({}), FailsWith(absl::StatusCode::kResourceExhausted, "8192 commands"));
  Mend();
  ASSERT_THAT(player.AwaitReceived(), Succeeds());
  Step();
  ASSERT_THAT(player.AwaitApplied(), Succeeds());
  EXPECT_EQ(player.Send({}).value(), kMaxKeptCommands + 1);
}

TEST_F(Resuming, WatchKeepsItsEventsAndItsInterest) {
  Player player = Join();
  const std::vector<CreatureId> ids = SpawnRow(player, 3);
  const Interest first_two = {.creatures = {1, 2}};
  WatchStream unbroken = Watch({.interest = first_two});
  ResumingWatch frames =
      ResumingWatch::Open(far_, "w", {.interest = {.creatures = {1, 3}}}).value();
  ASSERT_THAT(unbroken.Receive(), Succeeds());
  ASSERT_THAT(frames.Receive(), Succeeds());

  Sever();
  frames.SetInterest(first_two);
  std::vector<WatchedFrame> all = Walk(player, ids, 40, unbroken);
  Mend();
  std::vector<WatchedFrame> seen = {frames.Receive().value()};
  EXPECT_THAT(seen[0].left, ElementsAre(3));
  EXPECT_THAT(seen[0].entered, ElementsAre(2));
  EXPECT_FALSE(seen[0].restarted);

  // Cuts that fall anywhere in a message.
  for (int64_t bytes = 100; bytes < 4000; bytes += 500) {
    proxy_.CutAfter(bytes);
    for (WatchedFrame& frame : Walk(player, ids, 5, unbroken)) all.push_back(std::move(frame));
    while (seen.back().tick < tick_) seen.push_back(frames.Receive().value());
  }
  EXPECT_GT(frames.link().resumes, 2);
  EXPECT_GT(MarksOf(all).size(), 10);
  EXPECT_EQ(MarksOf(seen), MarksOf(all));
}

TEST_F(Resuming, WatcherHoldsItsPictureAndThenShowsEveryEvent) {
  Player player = Join();
  const std::vector<CreatureId> ids = SpawnRow(player, 1);
  WatchStream unbroken = Watch();
  ASSERT_THAT(unbroken.Receive(), Succeeds());
  Watcher watcher = Watcher::Join(far_, "w").value();
  Sever();
  const std::vector<WatchedFrame> missed = Walk(player, ids, 40, unbroken);
  ASSERT_TRUE(Eventually([&] { return !watcher.link().status.ok(); }));
  EXPECT_EQ(IdsIn(watcher.Advance(1)), ids);
  EXPECT_THAT(watcher.status(), Succeeds());

  Mend();
  WatchedScene scene;
  ASSERT_TRUE(
      Eventually([&] { return (scene = watcher.Advance(10)).time_s == missed.back().time_s; }));
  EXPECT_EQ(scene.events.size(), MarksOf(missed).size());
}

TEST_F(Resuming, CancelEndsAWaitThroughAnOutage) {
  ResumingWatch frames = ResumingWatch::Open(far_, "w").value();
  ASSERT_THAT(frames.Receive(), Succeeds());
  Sever();
  auto next = std::async(std::launch::async, [&] { return frames.Receive().status(); });
  EXPECT_TRUE(Eventually([&] { return !frames.link().status.ok(); }));
  frames.Cancel();
  EXPECT_EQ(next.get().code(), absl::StatusCode::kCancelled);
}

// Gives the numbers of the commands that it sends after this welcome.
std::vector<uint64_t> Resend(PendingCommands& book, const std::string& welcome) {
  book.Rewind();
  EXPECT_TRUE(book.Next()->has_join());
  book.Welcome(FromText<v1::PlayerWelcome>(welcome));
  std::vector<uint64_t> numbers;
  while (const v1::PlayRequest* next = book.Next()) numbers.push_back(next->command().number());
  return numbers;
}

TEST(PendingCommands, HandoverCostsNoCommandAndRepeatsNoFailure) {
  PendingCommands book("");
  for (const char* text : {"command {spawns {}}", "command {despawns: 9}", "command {spawns {}}"})
    ASSERT_THAT(book.Add(FromText<v1::PlayRequest>(text)), Succeeds());
  EXPECT_THAT(Resend(book, ""), ElementsAre(1, 2, 3));
  const std::string failure = "failures {creature: 9 code: 5 message: 'despawns[0]'}";
  book.Acknowledge(FromText<v1::CommandAcknowledgement>("received: 3 " + failure));

  EXPECT_THAT(Resend(book, "last_command: 1 creatures: 1"), ElementsAre(2, 3));
  EXPECT_FALSE(book.all_received());
  book.Acknowledge(
      FromText<v1::CommandAcknowledgement>("received: 3 applied: 3 tick: 8 spawned: 2 " + failure));
  const Receipt receipt = book.TakeReceipt();
  EXPECT_THAT(receipt.spawned, ElementsAre(1, 2));
  EXPECT_EQ(receipt.failures.size(), 1);
  EXPECT_FALSE(receipt.rolled_back);
  EXPECT_THAT(Resend(book, "last_command: 3 creatures: [1, 2]"), IsEmpty());
}

TEST_F(Operation, PlayerAndWatcherOutlastACrash) {
  const Client first = StartWithStore("3600");
  const auto rig = first.RegisterRig(skeleton_).value();
  ASSERT_THAT(first.CreateWorld("w", {.rate_hz = 60}), Succeeds());
  const Client far(proxy_->address());
  Player player = Player::Join(far, "w").value();
  ASSERT_THAT(player.Send({.spawns = {{7, rig}}}), Succeeds());
  ASSERT_THAT(player.AwaitApplied(), Succeeds());
  daemon_->Terminate();  // Which makes the only checkpoint that has the player.
  daemon_->AwaitExit();
  ASSERT_THAT(player.Send({.spawns = {{8, rig}}}), Succeeds());
  StartWithStore("3600");
  EXPECT_THAT(player.AwaitApplied().value().spawned, ElementsAre(8));

  Player latecomer = Player::Join(far.Reconnected(), "w").value();
  Watcher watcher = Watcher::Join(far.Reconnected(), "w").value();
  ResumingWatch frames = ResumingWatch::Open(far.Reconnected(), "w").value();
  EXPECT_THAT(IdsIn(frames.Receive().value()), ElementsAre(7, 8));
  StartWithStore("3600");

  ASSERT_THAT(player.Send({.spawns = {{9, rig}}}), Succeeds());
  const Receipt receipt = player.AwaitApplied().value();
  EXPECT_TRUE(receipt.rolled_back);
  EXPECT_THAT(receipt.spawned, ElementsAre(9));
  EXPECT_THAT(player.resumed_creatures(), ElementsAre(7));
  ASSERT_TRUE(Eventually([&] { return !latecomer.Poll().ok(); }));
  EXPECT_THAT(latecomer.Poll(), FailsWith(absl::StatusCode::kNotFound, "resume_token"));
  EXPECT_TRUE(Eventually([&] { return frames.Receive().value().restarted; }));
  EXPECT_TRUE(Eventually([&] {
    return IdsIn(watcher.Advance(0.01)) == std::vector<CreatureId>{7, 9};
  }));
}

TEST_F(Operation, EventsThatAWriterPlaysAgainAreShownOnce) {
  Client client = StartWithStore("3600");
  const auto rig = client.RegisterRig(skeleton_).value();
  ASSERT_THAT(client.CreateWorld("w"), Succeeds());
  ResumingWatch frames = ResumingWatch::Open(Client(proxy_->address()), "w").value();
  TickResult result;
  ASSERT_THAT(client.Drive("w")->Tick({.spawns = {{1, rig}}}, result), Succeeds());
  std::vector<WatchedFrame> seen = {frames.Receive().value()};
  while (seen.back().tick < 1) seen.push_back(frames.Receive().value());
  const size_t early = MarksOf(seen).size();
  daemon_->Terminate();  // Which makes the only checkpoint that has the event history.
  daemon_->AwaitExit();

  size_t played = 0;
  for (const uint64_t ticks : {60, 120}) {
    client = StartWithStore("3600");
    do seen.push_back(frames.Receive().value());
    while (seen.back().tick != 1);
    EXPECT_EQ(seen.back().restarted, played > 0);
    TickStream stream = client.Drive("w", {.first_tick = 2}).value();
    played = 0;
    for (uint64_t tick = 1; tick < ticks; ++tick) {
      TickInputs inputs;
      inputs.creatures = {{.id = 1, .root = Root{.position_m = {0, 0, 0.02 * tick}}}};
      ASSERT_THAT(stream.Tick(inputs, result), Succeeds());
      played += result.events.size();
    }
    while (seen.back().tick < ticks) seen.push_back(frames.Receive().value());
    EXPECT_GT(played, 0);
    EXPECT_EQ(MarksOf(seen).size(), early + played);
  }
}

TEST_F(Operation, DemoOutlastsACrashAndTidiesUp) {
  if (!std::filesystem::exists(FOOTFALL_BIN_DIR "/../share/footfall/viewer/index.html"))
    GTEST_SKIP() << "built without the viewer";
  Client client = StartWithStore("3600");
  ASSERT_THAT(client.CreateWorld("demo"), Succeeds());
  const std::string demo = "demo --port 0 --server " + proxy_->address();
  auto run = std::async(std::launch::async, [&] {
    return RunShell("timeout --foreground 120 '" FOOTFALL_BIN_DIR "/footfall' " + demo + " >'" +
                    Path("out") + "' & echo $! >'" + Path("pid") + "'; wait $!");
  });
  const auto creatures = [&] {
    return client.GetWorld("demo-2").value_or(WorldInfo{}).creature_count;
  };
  EXPECT_TRUE(Eventually([&] { return Contents("out").find("Ctrl-C") != std::string::npos; }));
  const int cast = creatures();
  EXPECT_GT(cast, 0);

  client = StartWithStore("3600");
  EXPECT_TRUE(Eventually([&] { return creatures() == cast; }));
  EXPECT_TRUE(client.GetWorld("demo-2").value().has_ground);
  kill(std::stoi(Contents("pid")), SIGTERM);
  const ShellResult result = run.get();
  EXPECT_EQ(result.exit_code, 0) << result.output;
  EXPECT_THAT(result.output, testing::HasSubstr("so this one is \"demo-2\""));
  EXPECT_THAT(client.ListWorlds().value(), ElementsAre(testing::Field(&WorldInfo::name, "demo")));

  EXPECT_THAT(OutputOf(demo + " --replace --seconds 0"),
              testing::HasSubstr("world \"demo\" is on"));
  EXPECT_THAT(client.ListWorlds().value(), IsEmpty());
}

}  // namespace
}  // namespace footfall
