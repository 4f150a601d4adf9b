// What every store must do, and the fences of a shared one.
#include "client/sdk/archive.h"
#include "server/auth/secrets.h"
#include "server/fleet/redis_store.h"
#include "server/fleet/registry.h"
#include "tests/operations/operation.h"
#include "tests/operations/redis_of.h"

namespace footfall {
namespace {

TEST_P(AnyStore, RecordsOutlastARestart) {
  const auto open = [&] {
    return (fleet_ ? OpenRedisStore(RedisOf(*fleet_)) : OpenSqliteStore(Path("data"))).value();
  };
  const RecordKey rig = {"acme", RecordKind::kRig, "", UINT64_MAX};
  const RecordKey first = {"acme", RecordKind::kCheckpoint, "w", 1};
  const RecordKey second = {"acme", RecordKind::kCheckpoint, "w", 2};
  const RecordKey neighbour = {"acme", RecordKind::kCheckpoint, "w.2", 1};
  const RecordKey foreign = {"acme2", RecordKind::kCheckpoint, "w", 1};
  const std::string bytes("a\0\xff\r\n b", 7);
  std::unique_ptr<Store> store = open();
  ASSERT_THAT(
      store->Write({.puts = {{rig, "old"}, {first, "1"}, {neighbour, "n"}, {foreign, "f"}}}),
      Succeeds());
  ASSERT_THAT(store->Write({.puts = {{rig, bytes}, {second, std::string(3 << 20, 'x')}},
                            .removals = {first}}),
              Succeeds());

  store.reset();
  if (fleet_) fleet_->StartRedis();
  store = open();
  EXPECT_THAT(store->List({}).value(),
              testing::UnorderedElementsAre(rig, second, neighbour, foreign));
  EXPECT_THAT(store->List(WorldName{"acme", "w"}).value(), testing::ElementsAre(second));
  EXPECT_EQ(store->Read(rig).value(), bytes);
  EXPECT_EQ(store->Read(second)->size(), 3 << 20);
  EXPECT_THAT(store->Read(first), FailsWith(absl::StatusCode::kNotFound, "missing"));
}

INSTANTIATE_TEST_SUITE_P(, AnyStore, testing::Values("Sqlite", "Redis"),
                         [](const auto& test) { return test.param; });

TEST_F(Operation, WriteUnderAStaleEpochChangesNothing) {
  using Want = Registry::Want;
  using Standing = Registry::Standing;
  const LocalFleet fleet(Path("fleet"));
  const std::unique_ptr<Store> store = OpenRedisStore(RedisOf(fleet)).value();
  Registry one(RedisOf(fleet), "one#1");
  Registry two(RedisOf(fleet), "two#1");
  const WorldName name = {"acme", "w"};
  const RecordKey key = {"acme", RecordKind::kCheckpoint, "w", 1};
  EXPECT_EQ(one.Seek(name, Want::kFound)->kind, Standing::kWait) << "it has no lease yet";
  ASSERT_THAT(one.Renew(kPatience), Succeeds());
  ASSERT_THAT(two.Renew(kPatience), Succeeds());
  const uint64_t first = one.Seek(name, Want::kFound)->epoch;
  EXPECT_EQ(two.Seek(name, Want::kFound)->owner, "one#1");
  ASSERT_THAT(store->Write(
                  {.puts = {{key, "one"}}, .fences = {{name, first, "", LeaseAfter::kHandedOver}}}),
              Succeeds());

  const StoreChange stale = {.puts = {{{"acme", RecordKind::kRig, "", 1}, "rig"}},
                             .removals = {key},
                             .fences = {{name, first}}};
  EXPECT_THAT(store->Write(stale), FailsWith(absl::StatusCode::kAborted, "acme/w"));
  const Standing taken = two.Seek(name, Want::kTake).value();
  EXPECT_EQ(taken.kind, Standing::kReleased);
  EXPECT_GT(taken.epoch, first);
  EXPECT_THAT(store->Write(stale), FailsWith(absl::StatusCode::kAborted, "acme/w"));
  EXPECT_THAT(store->List({}).value(), testing::ElementsAre(key));
  EXPECT_THAT(one.Renew(kPatience)->epochs, testing::IsEmpty());
  EXPECT_THAT(store->RemoveWorld(name, first), FailsWith(absl::StatusCode::kAborted, "acme/w"));
  EXPECT_THAT(store->List({}).value(), testing::ElementsAre(key));
  ASSERT_THAT(store->RemoveWorld(name, taken.epoch), Succeeds());
  EXPECT_THAT(store->List({}).value(), testing::IsEmpty());
  EXPECT_EQ(one.Seek(name, Want::kTake, first)->kind, Standing::kNone)
      << "a node that missed the reply to its release must not bring the world back";
}

TEST_F(Operation, SharedRigsGoOnlyWhenNoNodeHoldsThem) {
  const LocalFleet fleet(Path("fleet"));
  const std::unique_ptr<Store> store = OpenRedisStore(RedisOf(fleet)).value();
  Registry node(RedisOf(fleet), "one#1");
  const RecordKey held = {"acme", RecordKind::kRig, "", 1};
  const RecordKey unused = {"acme", RecordKind::kClip, "", 2};
  const RecordKey world = {"acme", RecordKind::kCheckpoint, "w", 1};
  ASSERT_THAT(store->Write({.puts = {{held, "r"}, {unused, "c"}, {world, "w"}}}), Succeeds());
  constexpr std::chrono::milliseconds kIdle{50};
  std::this_thread::sleep_for(2 * kIdle);
  ASSERT_THAT(node.Renew(kPatience), Succeeds());
  ASSERT_THAT(node.Tidy({}, kIdle), Succeeds());
  EXPECT_EQ(store->List({})->size(), 3) << "time without a node does not count";

  std::this_thread::sleep_for(2 * kIdle);
  ASSERT_THAT(node.Renew(kPatience), Succeeds());
  ASSERT_THAT(node.Tidy({held}, kIdle), Succeeds());
  EXPECT_THAT(store->List({}).value(), testing::UnorderedElementsAre(held, world));
}

TEST_F(Operation, UnreadableWorldOfAFleetSaysSoAndCanBeDestroyed) {
  LocalFleet fleet(Path("fleet"));
  fleet.StartNode(1);
  ASSERT_THAT(Client(fleet.AddressOf(1)).CreateWorld("w"), Succeeds());
  fleet.node(1)->Terminate();
  ASSERT_EQ(fleet.node(1)->AwaitExit(), 0);
  const std::unique_ptr<Store> store = OpenRedisStore(RedisOf(fleet)).value();
  const std::vector<RecordKey> keys = store->List({}).value();
  for (const RecordKey& key : keys)
    ASSERT_THAT(store->Write({.puts = {{key, "damaged"}}}), Succeeds());

  fleet.StartNode(2);
  const Client client(fleet.AddressOf(2));
  EXPECT_THAT(client.GetWorld("w"), FailsWith(absl::StatusCode::kDataLoss, "no checkpoint"));
  EXPECT_EQ(client.CreateWorld("w").code(), absl::StatusCode::kAlreadyExists);
  EXPECT_EQ(store->List({})->size(), 2);
  EXPECT_THAT(client.DestroyWorld("w"), Succeeds());
  EXPECT_THAT(store->List({}).value(), testing::IsEmpty());
  EXPECT_THAT(client.CreateWorld("w"), Succeeds());
}

std::string StoredFleet(int format) {
  return absl::StrCat(FOOTFALL_SOURCE_DIR "/tests/operations/", format, ".rdb");
}

// A new format gets a file of its own from this. Those that are checked in never change.
TEST_F(Operation, DISABLED_WriteTheFleetOfThisFormat) {
  LocalFleet fleet(Path("fleet"));
  for (const int node : {1, 2}) fleet.StartNode(node);
  ASSERT_THAT(LoadWorld(Client(fleet.AddressOf(1)), "orphaned",
                        FOOTFALL_SOURCE_DIR "/tests/proto/archive/1.snapshot"),
              Succeeds());
  ASSERT_THAT(Client(fleet.AddressOf(2)).CreateWorld("released", {.rate_hz = 30}), Succeeds());
  fleet.node(1).reset();
  fleet.node(2)->Terminate();
  ASSERT_EQ(fleet.node(2)->AwaitExit(), 0);
  ASSERT_THAT(RedisOf(fleet)->Command({"SAVE"}), Succeeds());
  std::filesystem::copy(Path("fleet/dump.rdb"), StoredFleet(kStoreFormat));
}

TEST_F(Operation, StoredFleetStillOpens) {
  for (int format = 1; format <= kStoreFormat; ++format) {
    const std::string folder = Path(absl::StrCat(format));
    std::filesystem::create_directory(folder);
    std::filesystem::copy(StoredFleet(format),
                          folder + "/appendonly.aof");  // A log may start with a dump.
    LocalFleet fleet(folder);
    fleet.StartNode(3, {"--lease-s", "1"});
    ASSERT_TRUE(Eventually([&] { return fleet.node(3)->Metric("footfall_worlds") == 2; }));
    const Client client(fleet.AddressOf(3));
    EXPECT_EQ(client.GetWorld("released")->rate_hz, 30);
    Driver driver = Driver::Connect(client, "orphaned", Patient()).value();
    EXPECT_EQ(TickAndWait(driver, {})->poses.size(), 1);
    EXPECT_TRUE(client.GetWorld("orphaned")->has_ground);
  }
}

TEST_F(Operation, WrongStoreAddressOrPasswordStopsTheStart) {
  const LocalFleet fleet(Path("fleet"));
  const auto expect_refusal = [&](const std::string& flags, const std::string& words) {
    const ShellResult result = FailToStart("--store " + flags);
    EXPECT_NE(result.exit_code, 0);
    EXPECT_THAT(result.output, testing::HasSubstr(words));
    EXPECT_THAT(result.output, testing::Not(testing::HasSubstr("sesame")));
  };
  const std::string url = fleet.store_url();
  expect_refusal(url, "it needs a password");
  expect_refusal(url + " --store-password-file " + Save("wrong", "sesame\n"),
                 "refuses the password");
  expect_refusal(url + " --store-password-file absent", "absent");
  expect_refusal("redis://" + fleet.address(), "Connection refused");
  expect_refusal("redis://:sesame@" + fleet.address(), "--store-password-file FILE");
  expect_refusal("rediss://" + fleet.address(), "has no TLS");
  expect_refusal(fleet.address(), "is not redis://HOST:PORT");
  expect_refusal(url + "/3", "is not redis://HOST:PORT");
  expect_refusal(url + " --data data", "excludes");
  expect_refusal(url + " --advertise 0.0.0.0:1", "other nodes cannot reach");
  Start({});
  expect_refusal("redis://" + daemon_->address(), daemon_->address() + ": the store fails");

  // As an editor on Windows saves it.
  const std::string password =
      Save("saved", "\xEF\xBB\xBF" + ReadSecret(fleet.password_file()).value() + "\r\n");
  Start({"--store", url, "--store-password-file", password});
  EXPECT_THAT(daemon_->Log(), testing::HasSubstr("joined the fleet"));
  ASSERT_THAT(RedisOf(fleet)->Command({"HSET", kFleetKey, "format", "2"}), Succeeds());
  expect_refusal(url + " --store-password-file " + password,
                 "has format 2, and this release reads 1");
}

}  // namespace
}  // namespace footfall
