// What the server refuses, and what it lets go of.
#include "server/limits/limits.h"

#include <functional>
#include <map>
#include <set>
#include <sstream>

#include "absl/strings/str_replace.h"
#include "client/sdk/archive.h"
#include "client/sdk/internal/connection.h"
#include "client/sdk/player.h"
#include "client/sdk/watch_stream.h"
#include "server/limits/fair_threads.h"
#include "server/pacer.h"
#include "tests/operations/operation.h"
#include "tests/server/nodding_clip.h"

namespace footfall {
namespace {

using namespace std::chrono_literals;

Skeleton ChainOf(int joints, bool deep) {
  Skeleton chain;
  for (int i = 0; i < joints; ++i) {
    chain.joints.push_back(
        {.name = std::to_string(i), .parent = deep ? i - 1 : std::min(i - 1, 0)});
    chain.joints.back().rest_local.translation = {0.01f * static_cast<float>(i), 0.1f, 0.1f};
  }
  return chain;
}

// The first failure, of the tick or in it.
absl::Status TickIn(const Client& client, const TickInputs& inputs) {
  client.DestroyWorld("w").IgnoreError();
  EXPECT_THAT(client.CreateWorld("w"), Succeeds());
  TickResult result;
  const absl::Status status = client.Drive("w")->Tick(inputs, result);
  return result.failures.empty() ? status : result.failures.front().status;
}

absl::Status Repeat(int times, absl::FunctionRef<absl::Status(int)> act) {
  absl::Status status;
  for (int i = 0; i < times && status.ok(); ++i) status = act(i);
  return status;
}

TickInputs Spawning(const std::shared_ptr<const Rig>& rig, int count) {
  TickInputs inputs;
  for (CreatureId id = 1; std::ssize(inputs.spawns) < count; ++id)
    inputs.spawns.push_back({id, rig});
  return inputs;
}

// Each asks for so many of what its flag limits.
using Demands = std::map<std::string, std::function<absl::Status(const Client&, int)>>;

Demands DemandsOnSize(const Skeleton& skeleton) {
  const auto rig_on = [&](const Client& client) { return client.RegisterRig(skeleton).value(); };
  return {
      {"--max-joints",
       [](const Client& client, int count) {
         return client.RegisterRig(ChainOf(count, false)).status();
       }},
      {"--max-depth", [](const Client& client,
                         int count) { return client.RegisterRig(ChainOf(count, true)).status(); }},
      {"--max-creatures",
       [=](const Client& client, int count) {
         return TickIn(client, Spawning(rig_on(client), count));
       }},
      {"--max-stimuli",
       [](const Client& client, int count) {
         TickInputs inputs;
         for (int i = 1; i <= count; ++i)
           inputs.stimuli.push_back({.id = static_cast<uint64_t>(i)});
         return TickIn(client, inputs);
       }},
      {"--max-samples",
       [=](const Client& client, int count) {
         TickInputs inputs = Spawning(rig_on(client), 1);
         inputs.samples.assign(count, {.creature = 1, .contact = Contact::kHit});
         return TickIn(client, inputs);
       }},
      {"--max-triangles",
       [](const Client& client, int count) {
         const TriangleMesh one = {.vertices_m = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}},
                                   .triangles = {{0, 1, 2}}};
         client.CreateWorld("w").IgnoreError();
         return client.UploadGround("w", std::vector<GroundPart>(count, one));
       }},
      {"--max-hosted-hz",
       [](const Client& client, int count) {
         return client.CreateWorld(std::to_string(count), {.rate_hz = 1.0 * count});
       }},
  };
}

Demands DemandsOnHoldings(const Skeleton& skeleton) {
  return {
      {"--max-hosted-worlds",
       [](const Client& client, int count) {
         return Repeat(count - static_cast<int>(client.ListWorlds()->size()), [&](int i) {
           return client.CreateWorld(absl::StrCat(count, "-", i), {.rate_hz = 1});
         });
       }},
      {"--max-tenants",
       [](const Client& client, int count) {
         return Repeat(count, [&](int i) {
           return Client(client.connection()->address(), {std::to_string(i)})
               .CreateWorld(std::to_string(count));
         });
       }},
      {"--max-worlds",
       [](const Client& client, int count) {
         return Repeat(count - static_cast<int>(client.ListWorlds()->size()),
                       [&](int i) { return client.CreateWorld(absl::StrCat(count, "-", i)); });
       }},
      {"--max-rigs",
       [](const Client& client, int count) {
         return Repeat(count,
                       [&](int i) { return client.RegisterRig(ChainOf(i + 2, true)).status(); });
       }},
      {"--max-clips",
       [=](const Client& client, int count) {
         const auto rig = client.RegisterRig(skeleton).value();
         return Repeat(count, [&](int i) {
           return client.RegisterClip(*rig, Nodding(*rig, 0.1f * static_cast<float>(i))).status();
         });
       }},
      {"--max-calls",
       [](const Client& client, int count) {
         const Client own(client.connection()->address(), {std::to_string(count)});
         EXPECT_THAT(own.CreateWorld("w"), Succeeds());
         std::vector<TickStream> open;
         TickResult result;
         return Repeat(count, [&](int i) {
           return open.emplace_back(own.Drive("w", {.first_tick = i + uint64_t{1}}).value())
               .Tick({}, result);
         });
       }},
      {"--max-streams",
       [](const Client& client, int count) {
         const Client own(client.connection()->address(), {std::to_string(count)});
         EXPECT_THAT(own.CreateWorld("w"), Succeeds());
         std::vector<absl::StatusOr<WatchStream>> open;
         return Repeat(
             count, [&](int) { return open.emplace_back(WatchStream::Open(own, "w")).status(); });
       }},
  };
}

TEST_F(Operation, LimitsRefuseQuickly) {
  std::set<std::string> tried;
  const auto expect_refusal = [&](const absl::Status& status, const std::string& flag, int limit) {
    EXPECT_THAT(std::string(status.message()),
                testing::ContainsRegex(absl::StrCat("past the limit of ", limit, " .*", flag)));
    EXPECT_THAT(daemon_->Get("/metrics"),
                testing::HasSubstr(absl::StrCat("{limit=\"", flag.substr(2), "\"} ")));
    tried.insert(flag);
  };
  Demands demands = DemandsOnSize(skeleton_);
  demands.merge(DemandsOnHoldings(skeleton_));
  for (const auto& [flag, demand] : demands) {
    const Client client = Start({flag, "5"});
    EXPECT_THAT(demand(client, 5), Succeeds()) << flag;
    expect_refusal(demand(client, 6), flag, 5);
  }

  Client client = Start({"--max-calls-per-s", "5", "--max-commands-per-s", "5"});
  ASSERT_THAT(client.CreateWorld("w", {.rate_hz = 30}), Succeeds());
  Player player = Player::Join(client, "w").value();
  expect_refusal(Repeat(1000,
                        [&](int) {
                          EXPECT_THAT(player.Send({}), Succeeds());
                          EXPECT_THAT(player.AwaitReceived(), Succeeds());
                          return player.link().last_cut;
                        }),
                 "--max-commands-per-s", 5);
  expect_refusal(Repeat(1000, [&](int) { return client.ListWorlds().status(); }),
                 "--max-calls-per-s", 5);
  EXPECT_THAT(Client(daemon_->address(), {"another"}).ListWorlds(), Succeeds());

  client = Start({"--max-tenant-mib", "8"});
  expect_refusal(TickIn(client, {.despawns = std::vector<CreatureId>(100'000)}), "--max-tenant-mib",
                 8);
  expect_refusal(TickIn(client, Spawning(client.RegisterRig(skeleton_).value(), 1000)),
                 "--max-tenant-mib", 8);
  EXPECT_THAT(client.GetWorld("w")->creature_count,
              testing::AllOf(testing::Gt(100), testing::Lt(400)));
  const Heightfield wide = {
      .columns = 2000, .rows = 2000, .heights_m = std::vector<float>(4'000'000)};
  expect_refusal(client.UploadGround("w", std::vector<GroundPart>{wide}), "--max-tenant-mib", 8);
  ASSERT_THAT(client.DestroyWorld("w"), Succeeds());
  EXPECT_THAT(daemon_->Get("/metrics"),
              testing::ContainsRegex("\nfootfall_tenant_memory_bytes [0-9]{5,6}\n"));

  client = Start({"--max-message-mib", "1"});
  EXPECT_THAT(TickIn(client, {.samples = std::vector<Sample>(100'000, {.creature = 1})}),
              FailsWith(absl::StatusCode::kResourceExhausted, "1048576"));
  tried.insert("--max-message-mib");
  for (const LimitRow& row : LimitTable())
    EXPECT_EQ(tried.contains(row.flag), row.code != absl::StatusCode::kOk) << row.flag;
}

TEST_F(Operation, RefusedTickCostsItsTenantNothing) {
  const Client client = Start({"--max-tenant-mib", "256"});
  ASSERT_THAT(client.CreateWorld("w"), Succeeds());
  const double before = daemon_->Metric("footfall_tenant_memory_bytes");
  const std::vector<CreatureInput> many(kMaxCreatures, {.id = 1});
  TickResult result;
  EXPECT_THAT(client.Drive("w")->Tick({.dt_s = 2, .creatures = many}, result), IsInvalid("dt_s"));
  EXPECT_THAT(client.Drive("w", {.first_tick = 9})->Tick({.creatures = many}, result),
              FailsWith(absl::StatusCode::kOutOfRange, "skips ahead"));
  EXPECT_THAT(client.Drive("w")->Tick({.despawns = std::vector<CreatureId>(kMaxCreatures),
                                       .creatures = std::vector<CreatureInput>(kMaxCreatures + 1)},
                                      result),
              IsInvalid("creatures"));
  EXPECT_EQ(daemon_->Metric("footfall_tenant_memory_bytes"), before);
}

TEST_F(Operation, WatchersCannotUseUpTheWritersCalls) {
  MakeKeys();
  const Client client = Start({"--token-key", Path("token.key"), "--max-calls-per-s", "5"});
  const Client watcher = client.WithToken([&] { return TokenFor(Role::kWatcher); });
  EXPECT_FALSE(Repeat(1000, [&](int) { return watcher.ListWorlds().status(); }).ok());
  EXPECT_THAT(client.WithToken([&] { return TokenFor(Role::kWriter); }).CreateWorld("w"),
              Succeeds());
}

TEST_F(Operation, ManualHasEveryLimitWithItsDefault) {
  std::ostringstream manual;
  manual << std::ifstream(FOOTFALL_SOURCE_DIR "/docs/limits.md").rdbuf();
  const std::string plain = absl::StrReplaceAll(manual.str(), {{",", ""}});
  for (const LimitRow& row : LimitTable()) {
    EXPECT_NE(plain.find(absl::StrCat("| `", row.flag, "` | ", Limits().*row.limit, " ")),
              std::string::npos)
        << row.flag;
  }
}

TEST_F(Operation, DespawnsMakeRoomAndARefusedSpawnReplays) {
  const Client client = Start({"--max-creatures", "2"});
  Driver driver = Driver::Connect(client, "w", Patient()).value();
  const auto rig = driver.RegisterRig(skeleton_).value();
  Recorder recorder = Recorder::Start(client, "w", {.ticks = 3}).value();
  EXPECT_EQ(TickAndWait(driver, Spawning(rig, 3))->poses.size(), 2);
  EXPECT_EQ(TickAndWait(driver, {.despawns = {9, 9}, .spawns = {{3, rig}}})->poses.size(), 2);
  EXPECT_NE(TickAndWait(driver, {.despawns = {1}, .spawns = {{3, rig}}})->Find(3), nullptr);
  ASSERT_THAT(recorder.WriteTo(Path("match")), Succeeds());
  EXPECT_THAT(OutputOf("replay match"), testing::HasSubstr("3 ticks"));
}

TEST_F(Operation, WhatNobodyUsesExpires) {
  const Flags flags = {
      "--data",           Path("data"), "--checkpoint-s", "0.05", "--max-world-idle-s", "2",
      "--max-rig-idle-s", "2"};
  Client client = Start(flags);
  ASSERT_THAT(client.CreateWorld("idle", {.rate_hz = 30}), Succeeds());
  Driver driver = Driver::Connect(client, "held", Patient()).value();
  const auto used = driver.RegisterRig(skeleton_).value();
  TickAndWait(driver, Spawning(used, 1));
  const auto unused = client.RegisterRig(ChainOf(3, true)).value();
  const auto clip = client.RegisterClip(*used, Nodding(*used)).value();
  ASSERT_TRUE(Eventually([&] {
    return daemon_->Get("/metrics").find("\nfootfall_expired_rigs_total 2\n") != std::string::npos;
  }));
  EXPECT_THAT(daemon_->Log(),
              testing::HasSubstr(R"("removed an idle world","tenant":"default","world":"idle")"));

  daemon_->Terminate();
  daemon_->AwaitExit();
  client = StartWithStore();
  EXPECT_THAT(client.ListWorlds().value(),
              testing::ElementsAre(testing::Field(&WorldInfo::name, "held")));
  EXPECT_THAT(client.GetRig(used->id), Succeeds());
  EXPECT_FALSE(client.GetRig(unused->id).ok());
  EXPECT_FALSE(client.GetClip(clip->id).ok());
}

TEST(Pacer, AllowsASecondsWorthAtOnceAndThenItsRate) {
  Pacer pacer(10);
  const Pacer::Clock::time_point start = Pacer::Clock::now();
  int admitted = 0;
  for (auto time = 0ms; time <= 2000ms; time += 1ms) admitted += pacer.Admit(start + time) ? 1 : 0;
  EXPECT_EQ(admitted, 30);
}

TEST(FairThreads, HeavyWorldLeavesAThreadToALightOne) {
  const auto busy_for = [](Workload::Clock::duration of_ten_ms) {
    Workload workload;
    const auto now = Workload::Clock::now();
    for (auto ago = 2000ms; ago > 0ms; ago -= 10ms) workload.Add(now - ago, now - ago + of_ten_ms);
    return workload;
  };
  Workload light = busy_for(4ms);
  Workload heavy = busy_for(10ms);
  EXPECT_FALSE(light.heavy());
  ASSERT_TRUE(heavy.heavy());

  FairThreads threads(2);
  ASSERT_THAT(threads.Tick(light, [](ParallelFor) { return absl::OkStatus(); }), Succeeds());
  const std::thread::id caller = std::this_thread::get_id();
  ASSERT_THAT(threads.Tick(heavy,
                           [&](ParallelFor parallel_for) {
                             parallel_for(50, [&](int) {
                               EXPECT_EQ(std::this_thread::get_id(), caller);
                               std::this_thread::sleep_for(1ms);
                             });
                             return absl::OkStatus();
                           }),
              Succeeds());
}

}  // namespace
}  // namespace footfall
