#include <cmath>
#include <latch>

#include "server/periodic_thread.h"
#include "tests/server/hosted_world.h"

namespace footfall {
namespace {

using absl::StatusCode;
using testing::ElementsAre;
using testing::IsEmpty;

TEST_F(SharedWorlds, OnlyTheOwnerSteers) {
  ASSERT_THAT(client_.UploadGround("w", {}), Succeeds());  // Flat, so that the lanes are alike.
  Player calm = Join();
  Player hasty = Join();
  Tell(calm, {.spawns = {{.id = 1, .rig = rig_}}});
  Apply(hasty, {.spawns = {{.id = 2, .rig = rig_, .root = {.position_m = {5, 0, 0}}}}});
  const auto ahead_m = [&](int index) { return Look().poses.at(index).root.position_m.z(); };

  EXPECT_THAT(Apply(hasty, Ahead({1})).failures,
              ElementsAre(Refusal(StatusCode::kPermissionDenied, "creatures[0].id: creature 1")));
  EXPECT_THAT(Apply(hasty, {.despawns = {1}}).failures,
              ElementsAre(Refusal(StatusCode::kPermissionDenied, "another player's")));
  EXPECT_THAT(Apply(hasty, {.creatures = {{.id = 2, .root = At(5, 9).root}}}).failures,
              ElementsAre(Refusal(StatusCode::kPermissionDenied, "creatures[0].root")));
  EXPECT_NEAR(ahead_m(0), 0, 1e-6);
  EXPECT_NEAR(ahead_m(1), 0, 1e-6);

  // Both ask for more than the creature has. One asks for far more, and five times as often.
  for (int tick = 0; tick < 3 * kRateHz; ++tick) {
    uint64_t last = 0;
    for (int i = 0; i < 5; ++i) last = hasty.Send(Ahead({2}, 900)).value();
    ASSERT_EQ(hasty.AwaitReceived().value().received, last);
    Apply(calm, Ahead({1}, 100));
    const Receipt receipt = hasty.AwaitApplied().value();
    ASSERT_EQ(receipt.applied, last);
    ASSERT_EQ(receipt.tick, tick_);
  }
  EXPECT_GT(ahead_m(0), 3);
  EXPECT_LT(ahead_m(0), 30);
  EXPECT_NEAR(ahead_m(1), ahead_m(0), 0.01);

  // One falls silent. It keeps up for 250 ms, and then it brakes.
  const auto gap_after = [&](int ticks) {
    for (int i = 0; i < ticks; ++i) Apply(calm, Ahead({1}, 100));
    return ahead_m(0) - ahead_m(1);
  };
  const double gap_m = gap_after(0);
  EXPECT_NEAR(gap_after(7), gap_m, 1e-4);
  EXPECT_GT(gap_after(2), gap_m + 1e-3);
  Step(4 * kRateHz);
  const double rest_m = ahead_m(1);
  Step(kRateHz);
  EXPECT_NEAR(ahead_m(1), rest_m, 1e-3);
}

TEST_F(SharedWorlds, ReconnectResumes) {
  std::optional<Player> player = Join();
  const std::vector<CreatureId> ids = SpawnRow(*player, 2);
  WatchStream unbroken = Watch();
  std::optional<WatchStream> watcher = Watch();
  ASSERT_THAT(unbroken.Receive(), Succeeds());
  std::vector<WatchedFrame> seen = {watcher->Receive().value()};
  std::vector<WatchedFrame> all;
  for (int i = 0; i < 30; ++i) {
    all.push_back(Walk(*player, ids, 1, unbroken).at(0));
    seen.push_back(watcher->Receive().value());
  }

  const std::string token = player->resume_token();
  const std::optional<EventCursor> cursor = watcher->cursor();
  player.reset();
  watcher.reset();
  for (int i = 0; i < 60; ++i) {
    Step();
    all.push_back(unbroken.Receive().value());
  }

  player = Player::Join(client_, "w", token).value();
  EXPECT_EQ(player->resumed_creatures(), ids);
  watcher = Watch({.resume = cursor});
  EXPECT_TRUE(watcher->resumed());
  seen.push_back(watcher->Receive().value());
  EXPECT_FALSE(seen.back().events.empty());
  EXPECT_EQ(MarksOf(seen), MarksOf(all));

  const Receipt receipt = Apply(*player, Ahead(ids));
  EXPECT_EQ(receipt.applied, 32);  // After one spawn and 30 intents.
  EXPECT_THAT(receipt.failures, IsEmpty());
}

TEST_F(SharedWorlds, ResumingOustsTheOldStream) {
  Player old = Join();
  Player resumed = Player::Join(client_, "w", old.resume_token()).value();
  EXPECT_EQ(resumed.id(), old.id());
  old.Send({}).IgnoreError();
  EXPECT_THAT(old.AwaitApplied(), FailsWith(StatusCode::kAborted, "resumed"));
  EXPECT_EQ(SpawnRow(resumed, 1).size(), 1);
}

TEST_F(SharedWorlds, CursorOfAnotherWorldDoesNotResume) {
  WatchStream first = Watch();
  ASSERT_THAT(first.Receive(), Succeeds());
  ASSERT_THAT(client_.DestroyWorld("w"), Succeeds());
  ASSERT_THAT(client_.CreateWorld("w", {.rate_hz = kRateHz}), Succeeds());
  EXPECT_FALSE(Watch({.resume = first.cursor()}).resumed());
}

TEST_F(SharedWorlds, LeavingTakesCreaturesAndPropsAlong) {
  Player player = Join();
  Apply(player, {.spawns = {At(0)}, .props = {{{.id = 5, .position_m = {1, 2, 3}}}}});
  Step();
  EXPECT_EQ(Look().stimuli.at(0).id, uint64_t{player.id()} << 32 | 5);

  player.Leave();
  Step();
  EXPECT_THAT(Look().poses, IsEmpty());
  EXPECT_THAT(Look().stimuli, IsEmpty());
  EXPECT_THAT(Player::Join(client_, "w", player.resume_token()),
              FailsWith(StatusCode::kNotFound, "resume_token"));
}

TEST_F(SharedWorlds, PropLastsForItsLifetimeOrUntilItIsReplaced) {
  Player player = Join();
  const Receipt receipt =
      Apply(player, {.props = {{{.id = 1, .kind = 7, .living = true, .lifetime_s = 3.0f / kRateHz},
                                {.id = 2, .lifetime_s = 60},
                                {.id = 3, .hidden = true},
                                {.id = 4, .lifetime_s = NAN}}}});
  EXPECT_THAT(receipt.failures,
              ElementsAre(Refusal(StatusCode::kInvalidArgument, "props.stimuli[3].lifetime_s")));
  Step(2);
  const std::vector<Stimulus> shown = Look().stimuli;
  ASSERT_EQ(shown.size(), 2);
  EXPECT_EQ(shown[0].kind, 7);
  EXPECT_TRUE(shown[0].living);
  Step();
  EXPECT_EQ(Look().stimuli.size(), 1);
  Apply(player, {.props = std::vector<Stimulus>()});
  EXPECT_THAT(Look().stimuli, IsEmpty());
}

TEST_F(SharedWorlds, BadItemsFailAloneAndNameTheirPlaceInTheCommand) {
  Player other = Join();
  Tell(other, {.spawns = {At(0, 0, 1), At(2, 0, 2)}});
  Player player = Join();
  Spawn shrunk = At(4, 0, 3);
  shrunk.scale = -1;
  const Receipt receipt = Apply(
      player, {.spawns = {shrunk, At(6, 0, 1), At(8), {.id = 9}},
               .props = {{{.id = 1, .position_m = {NAN, 0, 0}}, {.id = uint64_t{1} << 32}, {}}}});
  EXPECT_THAT(receipt.spawned, ElementsAre(4));
  EXPECT_THAT(receipt.failures,
              testing::UnorderedElementsAre(
                  Refusal(StatusCode::kInvalidArgument, "spawns[0].scale"),
                  Refusal(StatusCode::kAlreadyExists, "spawns[1].id"),
                  Refusal(StatusCode::kNotFound, "spawns[3].rig"),
                  Refusal(StatusCode::kInvalidArgument, "props.stimuli[0].position_m"),
                  Refusal(StatusCode::kInvalidArgument, "props.stimuli[1].id")));
  EXPECT_EQ(Look().stimuli.size(), 1);
  EXPECT_THAT(Apply(player, Ahead({4}, NAN)).failures,
              ElementsAre(Refusal(StatusCode::kInvalidArgument, "creatures[0].intent")));
  EXPECT_THAT(Apply(player, {.spawns = {At(4, 0, 3)}}).spawned, ElementsAre(3));
}

TEST_F(SharedWorlds, CommandsBetweenTwoTicksKeepTheirOrder) {
  Player player = Join();
  Apply(player, {.spawns = {At(0, 0, 1)}});
  Tell(player, {.despawns = {1}, .spawns = {At(10, 0, 1), At(2, 0, 2)}});
  Tell(player, Ahead({1}));
  EXPECT_THAT(Apply(player, {.despawns = {2}}).failures, IsEmpty());
  const WatchedFrame frame = Look();
  ASSERT_THAT(IdsIn(frame), ElementsAre(1));
  EXPECT_NEAR(frame.poses[0].root.position_m.x(), 10, 0.01);
  EXPECT_GT(frame.poses[0].root.position_m.z(), 0);
}

TEST(HostedClock, OverrunSlowsTheWorldAndLeavesNoBacklog) {
  using std::chrono::milliseconds;
  const PeriodicSchedule::Clock::time_point start;
  PeriodicSchedule schedule(10, start);
  EXPECT_FALSE(schedule.Advance(start + milliseconds(190)));
  EXPECT_EQ(schedule.due(), start + milliseconds(200));

  EXPECT_TRUE(schedule.Advance(start + milliseconds(1000)));
  EXPECT_EQ(schedule.due(), start + milliseconds(1001));
  EXPECT_FALSE(schedule.Advance(start + milliseconds(1002)));
  EXPECT_EQ(schedule.due(), start + milliseconds(1101));
}

TEST(HostedClock, EveryOverrunIsCounted) {
  int beats = 0;
  int overruns = 0;
  std::latch enough(1);
  const auto slow_beat = [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));  // Two periods.
    if (++beats == 3) enough.count_down();
  };
  std::jthread timer_thread = StartPeriodicThread(200, slow_beat, [&] { ++overruns; });
  enough.wait();
  timer_thread = {};
  EXPECT_EQ(overruns, beats);
}

TEST(HostedClock, WorldTicksByItselfAndStopsWithTheServer) {
  std::unique_ptr<Server> server = Server::Start({}).value();
  const Client client(server->address());
  ASSERT_THAT(client.CreateWorld("w", {.rate_hz = 200}), Succeeds());
  EXPECT_EQ(client.ListWorlds()->front().rate_hz, 200);
  WatchStream watcher = WatchStream::Open(client, "w").value();
  WatchedFrame frame;
  while (frame.tick < 10) frame = watcher.Receive().value();
  EXPECT_NEAR(frame.time_s, frame.tick / 200.0, 1e-9);

  server = nullptr;
  absl::Status end;
  while (end.ok()) end = watcher.Receive().status();
  EXPECT_TRUE(absl::IsNotFound(end) || absl::IsUnavailable(end)) << end;
}

}  // namespace
}  // namespace footfall
