// The driver against a server that freezes, a network that fails, and a rival.
#include <numeric>
#include <random>

#include "client/sdk/player.h"
#include "tests/game/driving.h"
#include "tests/game/game_server.h"

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

std::vector<CreatureId> IdsIn(const PosedTick& tick) {
  std::vector<CreatureId> ids;
  ids.reserve(tick.poses.size());
  for (const Pose& pose : tick.poses) ids.push_back(pose.id);
  return ids;
}

// A call that waited for the frozen server would never return.
TEST_F(GameServers, SubmitAndPollNeverBlock) {
  Driver driver = Driver::Connect(client_, "w", Patient()).value();
  const auto held = TickAndWait(driver, {.spawns = {{1, rig_}, {2, rig_}}});
  EXPECT_FALSE(driver.Poll().stale);

  daemon_.Freeze();
  constexpr int kFrozenTicks = 150;
  for (int tick = 1; tick <= kFrozenTicks; ++tick) {
    TickInputs inputs{.creatures = {{.id = 1, .root = Root{{0, 0, 0.01 * tick}}}}};
    if (tick == 20) inputs.spawns = {{3, rig_}, {4, rig_}};
    if (tick == 30) inputs.despawns = {2, 4};
    ASSERT_THAT(driver.Submit(std::move(inputs)), Succeeds());
    const Update& update = driver.Poll();
    ASSERT_THAT(update.results, IsEmpty());
    ASSERT_EQ(update.stale, tick > 6) << tick;
    ASSERT_EQ(update.poses.at(0).pose, held->Find(1));
    ASSERT_EQ(update.poses.at(0).root.position_m.z(), update.stale ? 0.01 * tick : 0);
  }

  daemon_.Thaw();
  const Update& update = AwaitAll(driver);
  EXPECT_THAT(update.results, SizeIs(4 + 3));  // Those in flight, and three of up to a second.
  for (const auto& result : update.results) EXPECT_THAT(result->failures, IsEmpty());
  EXPECT_FALSE(update.stale);
  EXPECT_THAT(IdsIn(*update.newest), ElementsAre(1, 3));
  EXPECT_EQ(update.newest->Find(1)->root.position_m.z(), 0.01 * kFrozenTicks);
  EXPECT_NEAR(update.newest->time_s, (1 + kFrozenTicks) / 60.0, 1e-9);
  EXPECT_NEAR(driver.time_s(), update.newest->time_s, 1e-9);
}

TEST_F(GameServers, DriverEndsWhileItsServerIsFrozen) {
  {
    Driver driver = Driver::Connect(client_, "w", Patient()).value();
    CrowdGame game(driver, skeleton_, 5000);
    daemon_.Freeze();
    for (int tick = 0; tick < 10; ++tick) game.Submit();
    EXPECT_FALSE(driver.Wait(std::chrono::milliseconds(50)));
  }
  daemon_.Thaw();
  EXPECT_THAT(client_.ListWorlds().value(), SizeIs(1));
}

TEST_F(GameServers, NewWriterFencesTheOld) {
  Driver old_writer = Driver::Connect(client_, "w", Patient()).value();
  TickAndWait(old_writer, {.spawns = {{1, rig_}}});

  Driver new_writer = Driver::Connect(client_, "w", Patient()).value();
  ASSERT_THAT(old_writer.Submit({.despawns = {1}}), Succeeds());
  EXPECT_FALSE(old_writer.Wait(kPatience));
  EXPECT_THAT(old_writer.Poll().status, FailsWith(absl::StatusCode::kAborted, "has taken over"));
  EXPECT_THAT(old_writer.Submit({}), FailsWith(absl::StatusCode::kAborted, "has taken over"));

  const auto result = TickAndWait(new_writer, {});
  EXPECT_EQ(result->tick, 2);
  EXPECT_EQ(new_writer.time_s(), result->time_s);
  ASSERT_THAT(IdsIn(*result), ElementsAre(1));
  EXPECT_EQ(result->poses[0].rig->skeleton.size(), skeleton_.size());
}

TEST_F(GameServers, InProcessGivesTheServersBits) {
  Driver driver = Driver::Connect(client_, "w", Patient({.want_state_hash = true})).value();
  CrowdGame game(driver, skeleton_, 20);
  for (int round = 0; round < 60; ++round) game.PlayRound(2);
  ExpectSameBits(PlayInProcess(skeleton_, 20, 60, 2), game.results);
}

TEST_F(GameServers, CutStreamResumesToTheSameBits) {
  Driver driver = Driver::Connect(client_, "w", Patient({.want_state_hash = true})).value();
  CrowdGame game(driver, skeleton_, 5);
  std::mt19937 random(7);
  for (int round = 0; round < 60; ++round) {
    if (!proxy_.will_cut()) proxy_.CutAfter(static_cast<int64_t>(random() % 30'000));
    game.PlayRound(4);
  }
  EXPECT_GT(proxy_.cuts(), 20);
  ExpectSameBits(PlayInProcess(skeleton_, 5, 60, 4), game.results);
}

TEST_F(GameServers, SilentConnectionIsReplaced) {
  const DriverOptions hasty{.reply_timeout = std::chrono::milliseconds(300),
                            .want_state_hash = true};
  Driver driver = Driver::Connect(client_, "w", hasty).value();
  CrowdGame game(driver, skeleton_, 5);
  for (int round = 0; round < 30; ++round) {
    if (round == 10) proxy_.Swallow();
    game.PlayRound(3);
  }
  ExpectSameBits(PlayInProcess(skeleton_, 5, 30, 3), game.results);
}

TEST_F(GameServers, OutageIsReportedUntilItEnds) {
  Driver driver =
      Driver::Connect(client_, "w", {.reply_timeout = std::chrono::milliseconds(200)}).value();
  daemon_.Freeze();
  ASSERT_THAT(driver.Submit({}), Succeeds());
  while (driver.Poll().outage.ok()) driver.Wait(std::chrono::milliseconds(10));
  EXPECT_THAT(driver.Poll().outage,
              FailsWith(absl::StatusCode::kDeadlineExceeded, proxy_.address()));
  EXPECT_THAT(driver.Poll().status, Succeeds());
  daemon_.Thaw();
  EXPECT_THAT(AwaitAll(driver).outage, Succeeds());
}

TEST_F(GameServers, ReplyInPiecesIsOneResult) {
  Driver driver = Driver::Connect(client_, "w", Patient()).value();
  CrowdGame game(driver, skeleton_, 4000);
  proxy_.CutAfter(3'600'000);  // Within the second piece.
  game.PlayRound(2);
  EXPECT_EQ(proxy_.cuts(), 1);
  ASSERT_THAT(game.results, SizeIs(2));
  EXPECT_THAT(game.results[0]->poses, SizeIs(4000));
}

TEST_F(GameServers, DriverRefusesWhatItCannotDo) {
  EXPECT_THAT(Driver::InProcess({.ticks_in_flight = 9}), IsInvalid("ticks_in_flight: 9"));
  EXPECT_THAT(Driver::Connect(client_, "a b"), IsInvalid("footfall-world"));
  ASSERT_THAT(client_.CreateWorld("hosted", {.rate_hz = 30}), Succeeds());
  EXPECT_THAT(Driver::Connect(client_, "hosted"),
              FailsWith(absl::StatusCode::kFailedPrecondition, "hosted"));

  Driver driver = Driver::Connect(client_, "w", Patient()).value();
  EXPECT_THAT(driver.Submit({.dt_s = 2}), IsInvalid("dt_s"));
  EXPECT_THAT(driver.Submit({.platforms = {{1, {NAN, 0, 0}}}}),
              IsInvalid("platforms[0].position_m"));
  EXPECT_THAT(driver.Submit({.despawns = std::vector<CreatureId>(kMaxCreatures + 1)}),
              IsInvalid("despawns"));
  const auto latin = TickAndWait(
      driver, {.spawns = {{1, rig_}}, .creatures = {{.id = 1, .channels = {{.name = "caf\xe9"}}}}});
  EXPECT_EQ(latin->tick, 1);
  EXPECT_THAT(latin->failures.at(0).status.message(), testing::HasSubstr("caf\\xe9"));

  ASSERT_THAT(client_.DestroyWorld("w"), Succeeds());
  ASSERT_THAT(driver.Submit({}), Succeeds());
  EXPECT_FALSE(driver.Wait(kPatience));
  EXPECT_THAT(driver.Poll().status, FailsWith(absl::StatusCode::kNotFound, "destroyed"));
}

TEST(LimitedServer, OversizeTickEndsTheDriver) {
  const Daemon daemon({"--max-message-mib", "1", "--max-tenant-mib", "64"});
  const Client client(daemon.address());
  const auto end_after = [&](const TickInputs& inputs) {
    Driver driver = Driver::Connect(client, "w", Patient()).value();
    EXPECT_THAT(driver.Submit(inputs), Succeeds());
    EXPECT_FALSE(driver.Wait(kPatience));
    EXPECT_EQ(driver.Submit({}), driver.Poll().status);
    return driver.Poll().status;
  };
  constexpr auto kExhausted = absl::StatusCode::kResourceExhausted;
  EXPECT_THAT(end_after({.creatures = {{.id = 1, .pose = std::vector<float>(300'000)}}}),
              FailsWith(kExhausted, "--max-message-mib"));
  EXPECT_THAT(end_after({.despawns = std::vector<CreatureId>(kMaxCreatures)}),
              FailsWith(kExhausted, "--max-tenant-mib"));
  EXPECT_EQ(daemon.Metric(R"(footfall_rpcs_total{code="RESOURCE_EXHAUSTED",method="Drive"})"), 2);
  EXPECT_EQ(daemon.Metric(R"(footfall_rpcs_total{code="OK",method="Drive"})"), 0);
  EXPECT_EQ(daemon.Metric(R"(footfall_limit_refusals_total{limit="max-message-mib"})"), 1);

  ASSERT_THAT(client.CreateWorld("hosted", {.rate_hz = 30}), Succeeds());
  Player player = Player::Join(client, "hosted").value();
  ASSERT_THAT(player.Send({.creatures = {{.id = 1, .pose = std::vector<float>(300'000)}}}),
              Succeeds());
  EXPECT_THAT(player.AwaitReceived(), FailsWith(kExhausted, "--max-message-mib"));
  EXPECT_EQ(daemon.Metric(R"(footfall_rpcs_total{code="RESOURCE_EXHAUSTED",method="Play"})"), 1);
}

// Submits the tick many times to a frozen server, which must then take all that it is sent.
void ExpectMergesToStayLegal(const std::vector<std::string>& flags, TickInputs tick) {
  const Daemon daemon(flags);
  Driver driver = Driver::Connect(Client(daemon.address()), "w", Patient()).value();
  TickAndWait(driver,
              {.spawns = {{1, driver.RegisterRig(LoadModel("quadruped")->skeleton).value()}}});
  daemon.Freeze();
  constexpr int kTicks = 30;
  for (uint64_t id = 1, i = 0; i < kTicks; ++i) {
    for (Stimulus& stimulus : tick.stimuli) stimulus.id = id++;
    ASSERT_THAT(driver.Submit(tick), Succeeds());
  }
  daemon.Thaw();
  const Update& update = AwaitAll(driver);
  EXPECT_LT(update.results.size(), kTicks);
  EXPECT_NEAR(update.newest->time_s, (1 + kTicks) / 60.0, 1e-9);
}

TEST(LimitedServer, MergedTicksStayWithinItsLimits) {
  const Sample hit = {.creature = 1, .contact = Contact::kHit, .point_m = {1, 2, 3}};
  ExpectMergesToStayLegal({"--max-message-mib", "1"}, {.samples = std::vector(2000, hit)});
  ExpectMergesToStayLegal({"--max-samples", "100"}, {.samples = std::vector(30, hit)});
  ExpectMergesToStayLegal({"--max-stimuli", "100"}, {.stimuli = std::vector<Stimulus>(30)});
  ExpectMergesToStayLegal({}, {.despawns = std::vector<CreatureId>(5000, 2)});
}

TEST_F(GameServers, TicksThatCannotMergeDoNotPileUp) {
  Driver driver = Driver::Connect(client_, "w", Patient({.ticks_in_flight = 1})).value();
  daemon_.Freeze();
  const TickInputs full = {.removed_platforms = std::vector<PlatformId>(kMaxPlatforms, 1)};
  int taken = 0;
  while (taken < 1000 && driver.Submit(full).ok()) ++taken;
  EXPECT_THAT(taken, testing::AnyOf(128, 129));
  EXPECT_THAT(driver.Poll().status, Succeeds());
}

TEST_F(GameServers, UnansweredProbesDoNotPileUp) {
  Driver driver = Driver::InProcess().value();
  Crowd crowd(driver.RegisterRig(skeleton_).value(), 8);
  std::vector<size_t> asked;
  for (TickInputs inputs; asked.size() < 100;) {
    crowd.NextTick(inputs);
    asked.push_back(TickAndWait(driver, inputs)->probes.size());
  }
  size_t casts = 0;
  driver.AnswerProbes([&](const Probe& probe) {
    ++casts;
    return LevelGround(probe);
  });
  EXPECT_GT(casts, 0);
  EXPECT_EQ(casts, std::accumulate(asked.end() - 16, asked.end(), size_t{0}));
}

TEST(InProcessDriver, StopsTakingTicksFromAGameThatNeverPolls) {
  Driver driver = Driver::InProcess().value();
  int taken = 0;
  while (driver.Submit({}).ok() && driver.Wait(kPatience) && taken < 2000) ++taken;
  EXPECT_EQ(taken, 1024);
  EXPECT_THAT(driver.Submit({}), FailsWith(absl::StatusCode::kResourceExhausted, "call Poll"));
  EXPECT_THAT(driver.Poll().results, SizeIs(1024));
  EXPECT_THAT(driver.Submit({}), Succeeds());
}

}  // namespace
}  // namespace footfall
