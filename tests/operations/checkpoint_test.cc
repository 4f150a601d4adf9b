// What outlasts a crash, a damaged record, a full disk and a stop.
#include <sqlite3.h>

#include <future>
#include <random>

#include "client/sdk/archive.h"
#include "client/sdk/player.h"
#include "client/sdk/watch_stream.h"
#include "server/store/store.h"
#include "tests/operations/operation.h"
#include "tests/server/nodding_clip.h"

namespace footfall {
namespace {

using testing::HasSubstr;

std::vector<GroundPart> SlopeAt(float height_m) {
  return {Heightfield{.origin_m = {-50, 0, -50},
                      .cell_m = 100,
                      .columns = 2,
                      .rows = 2,
                      .heights_m = {height_m, height_m, 1, 1}}};
}

void RunSql(const std::string& path, const std::string& sql) {
  sqlite3* database = nullptr;
  sqlite3_open(path.c_str(), &database);
  EXPECT_EQ(sqlite3_exec(database, sql.c_str(), nullptr, nullptr, nullptr), SQLITE_OK)
      << sqlite3_errmsg(database);
  sqlite3_close(database);
}

// Flips a bit in the newest checkpoint that has not had one flipped.
void DamageCheckpoint(const std::string& folder, int newer_ones) {
  const std::unique_ptr<Store> store = OpenSqliteStore(folder).value();
  std::vector<RecordKey> keys = store->List({}).value();
  std::ranges::sort(keys);
  const RecordKey& key = keys.rbegin()[newer_ones];
  ASSERT_EQ(key.kind, RecordKind::kCheckpoint);
  std::string bytes = store->Read(key).value();
  bytes[bytes.size() / 2] ^= 1;
  ASSERT_THAT(store->Write({.puts = {{key, bytes}}}), Succeeds());
}

bool BecomesDurable(const Client& client, const std::string& world, uint64_t tick) {
  return Eventually([&] { return client.GetWorld(world)->durable_tick >= tick; });
}

TEST_P(AnyStore, KilledServerKeepsItsWorlds) {
  Client client = StartWithStore();
  Driver driver =
      Driver::Connect(Client(proxy_->address()), "driven", Patient({.want_state_hash = true}))
          .value();
  CrowdGame game(driver, skeleton_, 5);
  const auto rig = client.RegisterRig(skeleton_).value();
  const auto clip = client.RegisterClip(*rig, Nodding(*rig)).value();
  ASSERT_THAT(client.CreateWorld("hosted", {.rate_hz = 60, .allows_shoves = true}), Succeeds());
  ASSERT_THAT(client.UploadGround("hosted", SlopeAt(-1)), Succeeds());
  ASSERT_THAT(client.CreateWorld("gone"), Succeeds());
  ASSERT_THAT(client.DestroyWorld("gone"), Succeeds());

  // Each kill finds ticks under way, and sometimes their replies too.
  constexpr int kRounds = 96;
  std::mt19937 random(8);
  for (int round = 0; round < kRounds; ++round) {
    if (round % 8 != 0) {
      game.PlayRound(4);
      continue;
    }
    const uint64_t hosted_tick = client.GetWorld("hosted")->durable_tick.value();
    proxy_->Delay(std::chrono::milliseconds(random() % 3 * 30));
    for (int tick = 0; tick < 4; ++tick) game.Submit();
    std::this_thread::sleep_for(std::chrono::milliseconds(random() % 100));
    proxy_->CutAfter(0);
    client = StartWithStore(random() % 3 == 0 ? "60" : "0.05");
    proxy_->Delay({});
    game.PlayRound(0);
    EXPECT_GE(client.GetWorld("hosted")->tick, hosted_tick);
  }
  ExpectSameBits(PlayInProcess(skeleton_, 5, kRounds, 4), game.results);

  const WorldInfo hosted = client.GetWorld("hosted").value();
  EXPECT_TRUE(hosted.has_ground && hosted.allows_shoves && hosted.rate_hz == 60 && hosted.tick > 0);
  EXPECT_EQ(client.GetWorld("driven")->epoch, 1);
  EXPECT_EQ(client.ListWorlds()->size(), 2);
  EXPECT_THAT(client.GetClip(clip->id), Succeeds());
}

TEST_P(AnyStore, RepliesThatWereLostWithTheServerAreGivenAgain) {
  const Client client = StartWithStore();
  Driver driver =
      Driver::Connect(Client(proxy_->address()), "w", Patient({.want_state_hash = true})).value();
  CrowdGame game(driver, skeleton_, 5);
  for (int round = 0; round < 10; ++round) game.PlayRound(4);
  proxy_->Delay(std::chrono::seconds(1));
  for (int tick = 0; tick < 4; ++tick) game.Submit();
  ASSERT_TRUE(BecomesDurable(client, "w", 44));
  proxy_->Swallow();
  proxy_->Delay({});
  StartWithStore();
  proxy_->CutAfter(0);
  game.PlayRound(0);
  ExpectSameBits(PlayInProcess(skeleton_, 5, 11, 4), game.results);
}

TEST_P(AnyStore, DriverWithoutTheTicksGoesOnFromTheCheckpointWithACut) {
  StartWithStore("3600");
  Driver driver =
      Driver::Connect(Client(proxy_->address()), "w", Patient({.resend_bytes = 100})).value();
  const auto rig = driver.RegisterRig(skeleton_).value();
  TickAndWait(driver, {.spawns = {{1, rig}}});
  ASSERT_THAT(driver.UploadGround(SlopeAt(1)), Succeeds());  // It is stored before it is answered.
  for (int tick = 1; tick <= 30; ++tick)
    TickAndWait(driver, {.creatures = {{1, Root{{0, 1, tick / 60.0}}}}});

  StartWithStore("3600");
  const auto result = TickAndWait(driver, {.creatures = {{1, Root{{0, 1, 0.6}}}}});
  EXPECT_EQ(result->tick, 2);
  EXPECT_NEAR(result->lost_s, 0.5, 1e-9);
  EXPECT_TRUE(result->poses.at(0).cut);
  EXPECT_NEAR(driver.time_s(), result->time_s, 1e-9);
  EXPECT_EQ(TickAndWait(driver, {})->lost_s, 0);
}

TEST_P(AnyStore, PlayersAndWatchersResumeAfterACrash) {
  Client client = StartWithStore();
  const auto rig = client.RegisterRig(skeleton_).value();
  ASSERT_THAT(client.CreateWorld("hosted", {.rate_hz = 60}), Succeeds());
  Player player = Player::Join(client, "hosted").value();
  ASSERT_THAT(player.Send({.spawns = {{7, rig}}}), Succeeds());
  ASSERT_TRUE(BecomesDurable(client, "hosted", player.AwaitApplied()->tick));

  Driver driver = Driver::Connect(client, "driven", Patient()).value();
  CrowdGame game(driver, skeleton_, 2);
  WatchStream frames = WatchStream::Open(client, "driven").value();
  for (int round = 0; round < 15; ++round) game.PlayRound(4);
  while (frames.Receive().value().tick < 60) continue;
  ASSERT_GT(frames.cursor()->last_event, 0);
  ASSERT_TRUE(BecomesDurable(client, "driven", 60));

  client = StartWithStore();
  EXPECT_THAT(Player::Join(client, "hosted", player.resume_token())->resumed_creatures(),
              testing::ElementsAre(7));
  EXPECT_NE(Player::Join(client, "hosted")->id(), player.id());
  EXPECT_TRUE(WatchStream::Open(client, "driven", {.resume = frames.cursor()})->resumed());
}

TEST_F(Operation, DamagedCheckpointIsNotLoaded) {
  Client client = StartWithStore("3600");
  std::optional<Driver> driver = Driver::Connect(client, "w", Patient()).value();
  TickAndWait(*driver, {.spawns = {{1, driver->RegisterRig(skeleton_).value()}}});
  for (const float height_m : {-1.0f, -2.0f}) {
    ASSERT_THAT(client.UploadGround("w", SlopeAt(height_m)), Succeeds());
    TickAndWait(*driver, {});
  }
  driver.reset();
  daemon_.reset();
  DamageCheckpoint(Path("data"), 0);
  client = StartWithStore("3600");
  EXPECT_THAT(daemon_->Log(),
              testing::ContainsRegex("a checkpoint is damaged.*\"world\":\"w\".*checksum"));
  EXPECT_THAT(daemon_->Get("/metrics"), HasSubstr("\nfootfall_store_unopened_records 1\n"));
  const WatchedFrame frame = WatchStream::Open(client, "w")->Receive().value();
  EXPECT_EQ(frame.tick, 1);
  EXPECT_EQ(frame.poses.size(), 1);
  EXPECT_EQ(std::get<Heightfield>(frame.ground->at(0)).heights_m[0], -1);

  // With both damaged, the server still starts, and removes neither.
  daemon_.reset();
  DamageCheckpoint(Path("data"), 1);
  EXPECT_THAT(StartWithStore().ListWorlds().value(), testing::IsEmpty());
  EXPECT_THAT(daemon_->Log(), HasSubstr("no sound checkpoint"));
  client = Client(daemon_->address());
  EXPECT_THAT(client.GetWorld("w"), FailsWith(absl::StatusCode::kDataLoss, "no checkpoint"));
  EXPECT_EQ(client.CreateWorld("w").code(), absl::StatusCode::kAlreadyExists);
  daemon_->Terminate();
  daemon_->AwaitExit();
  DamageCheckpoint(Path("data"), 0);
  client = StartWithStore();
  EXPECT_EQ(client.GetWorld("w")->tick, 2);

  // A full disk stops no tick.
  driver = Driver::Connect(client, "w", Patient()).value();
  const auto biped = driver->RegisterRig(LoadModel("biped")->skeleton).value();
  daemon_->SetDiskFull(true);
  TickAndWait(*driver, {.spawns = {{2, biped}}});
  EXPECT_TRUE(Eventually([&] { return daemon_->Metric("footfall_store_failures_total") > 0; }));
  EXPECT_THAT(daemon_->Log(), HasSubstr("cannot write to the store"));
  EXPECT_EQ(TickAndWait(*driver, {})->tick, 4);
  EXPECT_EQ(client.GetWorld("w")->durable_tick, 2);
  daemon_->SetDiskFull(false);
  ASSERT_TRUE(BecomesDurable(client, "w", 4));
  EXPECT_EQ(StartWithStore().GetWorld("w")->creature_count, 2);
}

TEST_F(Operation, DamagedClaimDoesNotGiveItsEpochAgain) {
  const Client client = StartWithStore("3600");
  ASSERT_THAT(client.CreateWorld("w"), Succeeds());
  ASSERT_EQ(client.ClaimWorld("w")->epoch, 1);
  daemon_.reset();
  DamageCheckpoint(Path("data"), 0);
  EXPECT_EQ(StartWithStore("3600").ClaimWorld("w")->epoch, 2);
}

TEST_F(Operation, StoreThatCannotBeUsedStopsTheStart) {
  const auto expect_refusal = [&](const std::string& folder, const std::string& words) {
    const ShellResult result = FailToStart("--data " + folder);
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.output, HasSubstr(words));
  };
  StartWithStore();
  expect_refusal("data", "another program has it open");
  EXPECT_EQ(std::filesystem::status(Path("data/footfall.db")).permissions(),
            std::filesystem::perms{0600});
  daemon_.reset();
  RunSql(Path("data/footfall.db"), "PRAGMA user_version = 2");
  expect_refusal("data", "has format 2, and this release reads 1");
  RunSql(Path("footfall.db"), "CREATE TABLE recipes (name)");
  expect_refusal(".", "not a Footfall store");
  Save("footfall.db", std::string(5000, 'x'));
  expect_refusal(".", "not a database");
  EXPECT_EQ(Contents("footfall.db"), std::string(5000, 'x'));
  expect_refusal("footfall.db/data", "Not a directory");
  Start({});
  EXPECT_THAT(daemon_->Log(), HasSubstr("nothing is kept"));
}

TEST_F(Operation, StoreOpensWholeUnderLowerLimits) {
  Driver driver = Driver::Connect(StartWithStore(), "w", Patient()).value();
  CrowdGame(driver, skeleton_, 50).PlayRound(1);
  daemon_->Terminate();
  daemon_->AwaitExit();
  const Client client = Start({"--data", Path("data"), "--max-joints", "2", "--max-creatures", "1",
                               "--max-tenant-mib", "1"});
  EXPECT_EQ(client.GetWorld("w")->creature_count, 50);
}

// A new format gets a file of its own from this. Those that are checked in never change.
TEST_F(Operation, DISABLED_WriteTheStoreOfThisFormat) {
  const Client client = StartWithStore();
  ASSERT_THAT(LoadWorld(client, "driven", FOOTFALL_SOURCE_DIR "/tests/proto/archive/1.snapshot"),
              Succeeds());
  Driver driver = Driver::Connect(client, "driven", Patient()).value();
  const auto rig = TickAndWait(driver, {})->poses.at(0).rig;
  ASSERT_THAT(client.CreateWorld("hosted", {.rate_hz = 30}), Succeeds());
  Player player = Player::Join(client, "hosted").value();
  ASSERT_THAT(player.Send({.spawns = {{7, rig}}}), Succeeds());
  ASSERT_THAT(player.AwaitApplied(), Succeeds());
  daemon_->Terminate();
  daemon_->AwaitExit();
  const std::string kept =
      absl::StrCat(FOOTFALL_SOURCE_DIR "/tests/operations/", kStoreFormat, ".store");
  RunSql(Path("data/footfall.db"), "VACUUM INTO '" + kept + "'");
}

TEST_F(Operation, StoredFormatStillOpens) {
  for (int format = 1; format <= kStoreFormat; ++format) {
    std::filesystem::remove_all(Path("data"));
    std::filesystem::create_directory(Path("data"));
    std::filesystem::copy(absl::StrCat(FOOTFALL_SOURCE_DIR "/tests/operations/", format, ".store"),
                          Path("data/footfall.db"));
    const Client client = StartWithStore();
    const std::string metrics = daemon_->Get("/metrics");
    for (const char* line : {"store_unopened_records 0", "worlds 2", "players 1"})
      EXPECT_THAT(metrics, HasSubstr(absl::StrCat("\nfootfall_", line, "\n")));
    EXPECT_THAT(metrics, testing::Not(HasSubstr("\nfootfall_clips 0\n")));
    EXPECT_EQ(client.GetWorld("hosted")->creature_count, 1);

    const std::string archive = absl::StrCat(FOOTFALL_SOURCE_DIR "/tests/proto/archive/", format);
    const LoadedWorld saved = LoadWorld(client, "again", archive + ".snapshot").value();
    const WorldInfo stored = client.GetWorld("driven").value();
    EXPECT_EQ(stored.tick, saved.tick + 1);
    EXPECT_EQ(stored.has_ground, client.GetWorld("again")->has_ground);
    Driver driver = Driver::Connect(client, "driven", Patient()).value();
    EXPECT_EQ(std::ssize(TickAndWait(driver, {})->poses), saved.creature_count);
    EXPECT_THAT(OutputOf("replay '" + archive + ".recording'"), HasSubstr(" ticks"));
  }
}

TEST_F(Operation, RecordingOutlastsARestartButNotAServerThatStaysAway) {
  ASSERT_THAT(StartWithStore().CreateWorld("w", {.rate_hz = 60}), Succeeds());
  const Client client(proxy_->address());
  Recorder patient = Recorder::Start(client, "w").value();
  Recorder hasty =
      Recorder::Start(client, "w", {}, {.give_up_after = std::chrono::milliseconds(1)}).value();
  auto recorded = std::async([&] { return patient.WriteTo(Path("patient.rec")).value(); });
  daemon_->Terminate();
  EXPECT_THAT(hasty.WriteTo(Path("hasty.rec"))->cut,
              FailsWith(absl::StatusCode::kUnavailable, "gave up"));
  ASSERT_EQ(daemon_->AwaitExit(), 0);

  const Client restarted = StartWithStore();
  ASSERT_TRUE(Eventually([&] { return daemon_->Metric("footfall_recorders") == 1; }));
  const uint64_t tick = restarted.GetWorld("w")->tick;
  ASSERT_TRUE(Eventually([&] { return restarted.GetWorld("w")->tick > tick + 1; }));
  ASSERT_THAT(restarted.DestroyWorld("w"), Succeeds());
  EXPECT_THAT(recorded.get().cut, Succeeds());
  EXPECT_THAT(OutputOf("replay patient.rec"), HasSubstr(" ticks"));
}

TEST_F(Operation, SigtermDrains) {
  Client client = Start({"--data", Path("data"), "--checkpoint-s", "3600", "--unready-s", "3"});
  ASSERT_THAT(client.CreateWorld("driven"), Succeeds());
  ASSERT_THAT(client.CreateWorld("hosted", {.rate_hz = 60}), Succeeds());
  TickStream ticks = client.Drive("driven").value();
  TickResult result;
  ASSERT_THAT(ticks.Tick({.spawns = {{1, client.RegisterRig(skeleton_).value()}}}, result),
              Succeeds());
  Player player = Player::Join(client, "hosted").value();
  WatchStream frames = WatchStream::Open(client, "hosted").value();
  EXPECT_EQ(daemon_->Get("/readyz"), "200 ready\n");

  daemon_->Terminate();
  EXPECT_TRUE(Eventually([&] { return daemon_->Get("/readyz").starts_with("503"); }));
  EXPECT_EQ(daemon_->Get("/healthz"), "200 alive\n");
  EXPECT_THAT(ticks.Tick({}, result), Succeeds()) << "it serves on while a balancer notices";
  uint64_t shown_tick = 0;
  absl::StatusOr<WatchedFrame> frame;
  while ((frame = frames.Receive()).ok()) shown_tick = frame->tick;
  EXPECT_THAT(frame, FailsWith(absl::StatusCode::kUnavailable, "stopping"));
  EXPECT_EQ(daemon_->AwaitExit(), 0);
  EXPECT_TRUE(Eventually([&] { return !player.link().status.ok(); }));
  EXPECT_THAT(player.link().last_cut, FailsWith(absl::StatusCode::kUnavailable, "stopping"));
  EXPECT_THAT(player.Poll(), Succeeds()) << "it waits for the server to come back";
  EXPECT_EQ(ticks.Tick({}, result).code(), absl::StatusCode::kUnavailable);

  client = StartWithStore("3600");
  EXPECT_EQ(client.GetWorld("driven")->tick, 2);
  EXPECT_GE(client.GetWorld("hosted")->durable_tick, shown_tick);

  // A stop that could not save says so.
  daemon_->SetDiskFull(true);
  ASSERT_TRUE(Eventually([&] { return client.GetWorld("hosted")->tick > shown_tick + 5; }));
  daemon_->Terminate();
  EXPECT_EQ(daemon_->AwaitExit(), 1);
  EXPECT_THAT(daemon_->Log(), HasSubstr("could not save"));
}

}  // namespace
}  // namespace footfall
