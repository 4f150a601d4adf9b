// A store that fails, fills up or forgets, and what the server says of it.
#include "client/sdk/archive.h"
#include "client/sdk/internal/connection.h"
#include "grpc/health/v1/health.pb.h"
#include "grpcpp/impl/client_unary_call.h"
#include "grpcpp/impl/codegen/proto_utils.h"
#include "grpcpp/impl/rpc_method.h"
#include "tests/operations/operation.h"
#include "tests/operations/redis_of.h"
#include "tests/server/nodding_clip.h"

namespace footfall {
namespace {

using absl::StatusCode;
using testing::HasSubstr;

const std::vector<GroundPart> kFloor = {Heightfield{{-50, 0, -50}, 100, 2, 2, {1, 1, 1, 1}}};

std::vector<std::string> WorldNames(const Client& client) {
  const std::vector<WorldInfo> worlds = client.ListWorlds().value();
  std::vector<std::string> names(worlds.size());
  std::ranges::transform(worlds, names.begin(), &WorldInfo::name);
  return names;
}

bool IsServing(const Daemon& daemon, const std::string& service) {
  grpc::health::v1::HealthCheckRequest request;
  grpc::health::v1::HealthCheckResponse response;
  request.set_service(service);
  const Connection connection(daemon.address(), {});
  const grpc::Status status = grpc::internal::BlockingUnaryCall(
      connection.channel().get(),
      {"/grpc.health.v1.Health/Check", grpc::internal::RpcMethod::NORMAL_RPC},
      connection.ForCall().value().get(), request, &response);
  EXPECT_TRUE(status.ok()) << service << ": " << status.error_message();
  return response.status() == grpc::health::v1::HealthCheckResponse::SERVING;
}

// Waits for that page, and then asks everything else that speaks of readiness.
void ExpectReadiness(const Daemon& daemon, const std::string& page) {
  ASSERT_TRUE(Eventually([&] { return daemon.Get("/readyz") == page + "\n"; })) << page;
  const bool ready = page.starts_with("200");
  EXPECT_EQ(daemon.Metric("footfall_ready"), ready ? 1 : 0);
  EXPECT_EQ(IsServing(daemon, ""), ready);
  for (const char* service : {"Archive", "Hit", "Play", "Rig", "Usage", "Watch", "World"})
    EXPECT_EQ(IsServing(daemon, absl::StrCat("footfall.v1.", service, "Service")), ready);
}

class StoreFaults : public AnyStore {
 protected:
  void SetFailing(bool failing) {
    if (!fleet_) return daemon_->SetDiskFull(failing);
    Configure(*fleet_, "min-replicas-to-write", failing ? "1" : "0");
  }
};

INSTANTIATE_TEST_SUITE_P(, StoreFaults, testing::Values("Sqlite", "Redis"),
                         [](const auto& test) { return test.param; });

TEST_P(StoreFaults, UnwrittenChangeIsRefused) {
  Client client = StartWithStore("3600");
  const auto rig = client.RegisterRig(skeleton_).value();
  ASSERT_THAT(client.CreateWorld("held"), Succeeds());
  ASSERT_EQ(client.ClaimWorld("held")->epoch, 1);
  const Skeleton biped = LoadModel("biped")->skeleton;

  SetFailing(true);
  for (const absl::Status& status :
       {client.CreateWorld("new"), client.CreateWorld("hosted", {.rate_hz = 60}),
        client.DestroyWorld("held"), client.ClaimWorld("held").status(),
        client.UploadGround("held", kFloor), client.RegisterRig(biped).status(),
        client.RegisterClip(*rig, Nodding(*rig)).status(),
        LoadWorld(client, "copy", FOOTFALL_SOURCE_DIR "/tests/proto/archive/1.snapshot")
            .status()}) {
    EXPECT_EQ(status.code(), StatusCode::kUnavailable) << status;
    EXPECT_THAT(std::string(status.message()), testing::Not(HasSubstr(Path(""))));
  }
  SetFailing(false);

  const auto expect_no_change = [&] {
    ASSERT_TRUE(Eventually([&] { return client.GetWorld("held").ok(); }));
    EXPECT_THAT(WorldNames(client), testing::ElementsAre("held"));
    EXPECT_EQ(client.GetWorld("held")->epoch, 1);
    EXPECT_FALSE(client.GetWorld("held")->has_ground);
    EXPECT_LE(daemon_->Metric("footfall_rigs"), 1);
    EXPECT_EQ(daemon_->Metric("footfall_clips"), 0);
  };
  expect_no_change();
  client = StartWithStore("3600");
  expect_no_change();
  EXPECT_EQ(client.ClaimWorld("held")->epoch, 2);
  EXPECT_EQ(StartWithStore("3600").ClaimWorld("held")->epoch, 3);
}

TEST_P(StoreFaults, HealthFollowsReadiness) {
  Flags flags = StoreFlags();
  flags.insert(flags.end(), {"--unready-s", "60"});
  const Client client = Start(flags);
  ASSERT_THAT(client.CreateWorld("w", {.rate_hz = 60}), Succeeds());
  ExpectReadiness(*daemon_, "200 ready");
  SetFailing(true);
  ExpectReadiness(*daemon_, fleet_ ? "503 without a lease" : "503 the store fails");
  EXPECT_EQ(daemon_->Metric("footfall_unready{reason=\"store_fails\"}"), 1);
  SetFailing(false);
  ExpectReadiness(*daemon_, "200 ready");
  daemon_->Terminate();
  ExpectReadiness(*daemon_, "503 starting or stopping");
}

class FaultyRedis : public Operation {
 protected:
  std::string StoreFlag() const {
    return "--store " + fleet_.store_url() + " --store-password-file " + fleet_.password_file();
  }

  void ExpectRefusedStart(const std::string& words) const {
    const ShellResult result = FailToStart(StoreFlag());
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.output, testing::AllOf(HasSubstr(words), HasSubstr("--allow-lossy-store")));
  }

  LocalFleet fleet_{Path("fleet")};
};

TEST_F(FaultyRedis, ForgetfulStoreIsRefusedOrRefilled) {
  for (const auto& [setting, unsafe, safe] : {std::tuple("appendfsync", "everysec", "always"),
                                              {"no-appendfsync-on-rewrite", "yes", "no"},
                                              {"maxmemory-policy", "allkeys-lru", "noeviction"}}) {
    Configure(fleet_, setting, unsafe);
    ExpectRefusedStart(absl::StrCat(setting, " is ", unsafe));
    Configure(fleet_, setting, safe);
  }
  Configure(fleet_, "appendonly", "no");
  ExpectRefusedStart("appendonly is no");

  const Flags flags = {"--allow-lossy-store", "--checkpoint-s", "3600"};
  for (const int node : {1, 2}) fleet_.StartNode(node, flags);
  const Client first(fleet_.AddressOf(1));
  const Client second(fleet_.AddressOf(2));
  ASSERT_THAT(first.CreateWorld("claimed"), Succeeds());
  Driver driver = Driver::Connect(first, "w", Patient()).value();
  TickAndWait(driver, {.spawns = {{1, driver.RegisterRig(skeleton_).value()}}});
  ASSERT_THAT(driver.UploadGround(kFloor), Succeeds());
  const auto unused = first.RegisterRig(LoadModel("biped")->skeleton).value();

  const auto expect_refill = [&] {
    const uint64_t tick = TickAndWait(driver, {})->tick;
    ASSERT_TRUE(Eventually([&] {
      const absl::StatusOr<WorldInfo> world = second.GetWorld("w");
      EXPECT_NE(world.status().code(), StatusCode::kNotFound);
      return world.ok() && world->durable_tick >= tick - 1 && second.GetRig(unused->id).ok() &&
             second.ListWorlds()->size() == 2;
    }));
  };
  ASSERT_THAT(RedisOf(fleet_)->Command({"FLUSHALL"}), Succeeds());
  expect_refill();
  EXPECT_THAT(fleet_.node(1)->Log(), HasSubstr("the store has lost writes"));

  // A restart from an old copy, which lacks a world, a claim and a tick.
  Configure(fleet_, "appendonly", "yes");
  ASSERT_TRUE(Eventually([&] {
    return RedisOf(fleet_)->Command({"INFO"})->at(0).find("aof_rewrite_in_progress:0") !=
           std::string::npos;
  }));
  Configure(fleet_, "appendonly", "no");
  ASSERT_TRUE(Eventually([&] { return first.CreateWorld("new").ok(); }));
  ASSERT_THAT(first.ClaimWorld("claimed"), Succeeds());
  const uint64_t tick = TickAndWait(driver, {})->tick;
  fleet_.StartRedis();
  ASSERT_TRUE(Eventually([&] {
    const auto worlds = second.ListWorlds().value_or(std::vector<WorldInfo>());
    return worlds.size() == 3 && worlds[0].epoch == 1 && worlds[2].durable_tick == tick;
  }));

  fleet_.node(1).reset();
  ASSERT_TRUE(Eventually([&] { return second.GetWorld("w").ok() && second.GetWorld("new").ok(); }));
  const WorldInfo world = second.GetWorld("w").value();
  EXPECT_TRUE(world.has_ground && world.creature_count == 1 && world.tick == tick);
}

TEST_F(FaultyRedis, WorldThatWasDestroyedElsewhereIsNotWrittenBack) {
  for (const int node : {1, 2}) fleet_.StartNode(node, {"--lease-s", "1"});
  const Client second(fleet_.AddressOf(2));
  ASSERT_THAT(Client(fleet_.AddressOf(1)).CreateWorld("w", {.rate_hz = 30}), Succeeds());
  fleet_.node(1)->Freeze();
  ASSERT_TRUE(Eventually([&] { return fleet_.node(2)->Metric("footfall_worlds") == 1; }));
  ASSERT_THAT(second.DestroyWorld("w"), Succeeds());
  fleet_.node(1)->Thaw();
  ASSERT_TRUE(Eventually([&] { return fleet_.node(1)->Metric("footfall_worlds") == 0; }));
  EXPECT_THAT(second.GetWorld("w"), FailsWith(StatusCode::kNotFound, "no world"));
}

TEST_F(FaultyRedis, NodeThatExpiresNoRigStillMarksThoseInUse) {
  fleet_.StartNode(1, {"--checkpoint-s", "0.05"});
  {
    Driver driver = Driver::Connect(Client(fleet_.AddressOf(1)), "w", Patient()).value();
    TickAndWait(driver, {.spawns = {{1, driver.RegisterRig(skeleton_).value()}}});
  }
  fleet_.node(1)->Terminate();
  ASSERT_EQ(fleet_.node(1)->AwaitExit(), 0);
  ASSERT_THAT(RedisOf(fleet_)->Command({"HINCRBY", kFleetKey, "age", "864000000"}), Succeeds());
  // The first round, which marks what the node holds, must come after it has taken the world over.
  fleet_.StartNode(1, {"--checkpoint-s", "6"});
  const auto last_use_ms = [&] {
    return std::stod(
        RedisOf(fleet_)->Command({"ZRANGE", "footfall:used", "0", "0", "WITHSCORES"})->at(1));
  };
  EXPECT_TRUE(Eventually([&] { return last_use_ms() >= 864e6; }));
  EXPECT_EQ(fleet_.node(1)->Metric("footfall_checkpoints_total"), 0) << "which would mark it too";
}

TEST_F(FaultyRedis, ReplicaThatMayTakeOverIsRefused) {
  const std::string address = fleet_.store_url().substr(std::string("redis://").size());
  const std::string host = address.substr(0, address.find(':'));
  const std::string password =
      RedisAddress::From({fleet_.store_url(), fleet_.password_file()})->password;
  Configure(fleet_, "repl-diskless-sync-delay", "0");
  std::filesystem::create_directory(Path("replica"));
  const std::string search_path = "PATH=/usr/bin:" FOOTFALL_SOURCE_DIR "/build/unpacked/usr/bin";
  const Process replica({"/usr/bin/env", search_path, "redis-server", "--bind", host, "--port",
                         "7080", "--dir", Path("replica"), "--appendonly", "yes", "--appendfsync",
                         "always", "--masterauth", password, "--replicaof", host, "7079"},
                        "Finished with success");
  ExpectRefusedStart("it has a replica");

  const FleetOptions promoted = {.store = "redis://" + host + ":7080", .allow_lossy_store = true};
  ASSERT_THAT(
      Redis(RedisAddress::From(promoted).value(), kPatience).Command({"REPLICAOF", "NO", "ONE"}),
      Succeeds());
  EXPECT_THAT(FailToStart("--store " + promoted.store).output, HasSubstr("has taken over"));
}

TEST_F(FaultyRedis, FullStoreCanBeEmptied) {
  for (const int node : {1, 2, 3}) fleet_.StartNode(node, {"--lease-s", "1"});
  const Client survivor(fleet_.AddressOf(3));
  const auto rig = survivor.RegisterRig(skeleton_).value();
  ASSERT_THAT(Client(fleet_.AddressOf(1)).CreateWorld("handed", {.rate_hz = 30}), Succeeds());
  ASSERT_THAT(Client(fleet_.AddressOf(2)).CreateWorld("orphaned"), Succeeds());

  Configure(fleet_, "maxmemory", "1");
  ExpectReadiness(*fleet_.node(3), "503 the store is full");
  EXPECT_EQ(fleet_.node(3)->Metric("footfall_unready{reason=\"store_full\"}"), 1);
  EXPECT_THAT(fleet_.node(3)->Log(), HasSubstr("maxmemory"));
  const auto is_full = FailsWith(StatusCode::kUnavailable, "store is full");
  EXPECT_THAT(survivor.CreateWorld("new"), is_full);
  EXPECT_THAT(survivor.RegisterClip(*rig, Nodding(*rig)), is_full);
  EXPECT_THAT(Client(fleet_.AddressOf(2)).UploadGround("orphaned", kFloor), is_full);

  fleet_.node(2).reset();
  fleet_.node(1)->Terminate();
  EXPECT_EQ(fleet_.node(1)->AwaitExit(), 0);
  ASSERT_TRUE(Eventually([&] { return fleet_.node(3)->Metric("footfall_worlds") == 2; }));
  EXPECT_THAT(survivor.ClaimWorld("orphaned"), Succeeds());
  EXPECT_THAT(survivor.DestroyWorld("handed"), Succeeds());
  EXPECT_THAT(survivor.DestroyWorld("orphaned"), Succeeds());
  EXPECT_THAT(WorldNames(survivor), testing::IsEmpty());

  Configure(fleet_, "maxmemory", "0");
  ExpectReadiness(*fleet_.node(3), "200 ready");
  EXPECT_THAT(survivor.CreateWorld("new"), Succeeds());
}

TEST(RedisAddress, BeyondLoopbackNeedsConsent) {
  FleetOptions options = {.store = "redis://store.example:6379"};
  EXPECT_THAT(RedisAddress::From(options), IsInvalid("--allow-open-store"));
  options.allow_open_store = true;
  EXPECT_EQ(RedisAddress::From(options)->host, "store.example");
  EXPECT_EQ(RedisAddress::From({"redis://[::1]:6379"})->host, "::1");
}

}  // namespace
}  // namespace footfall
