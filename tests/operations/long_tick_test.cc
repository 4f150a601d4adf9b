// A tick that is long, or goes wrong, harms no other world and spoils no checkpoint.
#include <future>
#include <latch>

#include "client/sdk/watch_stream.h"
#include "server/server.h"
#include "server/thread_pool.h"
#include "tests/operations/operation.h"

namespace footfall {
namespace {

// A tick of the world "slow" that lasts for as long as this object.
class EndlessTick {
 public:
  explicit EndlessTick(Server& server)
      : thread_([&] {
          const auto wait = [this](Session& /*session*/) {
            begun_.count_down();
            ended_.wait();
            return absl::OkStatus();
          };
          EXPECT_THAT(server.PuppetWorld("slow", wait), Succeeds());
        }) {
    begun_.wait();
  }
  ~EndlessTick() { ended_.count_down(); }

 private:
  std::latch begun_{1};
  std::latch ended_{1};
  std::jthread thread_;
};

// The server is in this process, so that a test can say how a tick ends, and when.
class LongTick : public AnyStore {
 protected:
  ServerOptions Options() const {
    ServerOptions options = {.checkpoint_s = 0.05, .threads = 1};
    if (fleet_) options.fleet = {fleet_->store_url(), fleet_->password_file()};
    if (!fleet_) options.data = Path("data");
    return options;
  }
};

INSTANTIATE_TEST_SUITE_P(, LongTick, testing::Values("Sqlite", "Redis"),
                         [](const auto& test) { return test.param; });

TEST_P(LongTick, LongTickDelaysOnlyItsWorld) {
  std::unique_ptr<Server> server = Server::Start(Options()).value();
  const Client client(server->address());
  ASSERT_THAT(client.CreateWorld("slow"), Succeeds());
  Driver driver = Driver::Connect(client, "quick", Patient()).value();
  std::optional<EndlessTick> tick(std::in_place, *server);

  // Its watcher shares the server's one thread for streams with the other's.
  auto slow_frame = std::async([&] { return WatchStream::Open(client, "slow")->Receive(); });
  ASSERT_TRUE(Eventually([&] { return client.GetWorld("slow")->watcher_count == 1; }));
  EXPECT_EQ(TickAndWait(driver, {})->tick, 1);
  EXPECT_EQ(WatchStream::Open(client, "quick")->Receive()->tick, 1);
  EXPECT_TRUE(Eventually([&] { return client.GetWorld("quick")->durable_tick == 1; }));
  EXPECT_THAT(client.CreateWorld("new", {.rate_hz = 60}), Succeeds());
  EXPECT_THAT(client.RegisterRig(skeleton_), Succeeds());
  EXPECT_EQ(client.ListWorlds()->size(), 3);
  EXPECT_THAT(client.DestroyWorld("new"), Succeeds());
  tick.reset();
  EXPECT_THAT(slow_frame.get(), Succeeds());

  tick.emplace(*server);
  EXPECT_EQ(TickAndWait(driver, {})->tick, 2);
  EXPECT_THAT(server->Drain(), FailsWith(absl::StatusCode::kDeadlineExceeded, "\"slow\""));
  tick.reset();
  server.reset();
  EXPECT_EQ(StartWithStore().GetWorld("quick")->tick, 2);
}

TEST_P(LongTick, WorldThatRunsOutOfMemoryInATickGoesOnFromItsCheckpoint) {
  const std::unique_ptr<Server> server = Server::Start(Options()).value();
  const Client client(server->address());
  Driver driver = Driver::Connect(client, "w", Patient()).value();
  TickAndWait(driver, {.spawns = {{1, driver.RegisterRig(skeleton_).value()}}});
  const auto half_a_tick = [](Session& session) -> absl::Status {
    session = Session();
    throw std::bad_alloc();
  };
  EXPECT_THAT(server->PuppetWorld("w", half_a_tick),
              FailsWith(absl::StatusCode::kUnavailable, "out of memory"));
  const auto result = TickAndWait(driver, {});
  EXPECT_EQ(result->tick, 2);
  EXPECT_EQ(result->poses.size(), 1);
}

TEST_P(LongTick, CheckpointThatWouldNotLoadIsNotWritten) {
  std::unique_ptr<Server> server = Server::Start(Options()).value();
  ASSERT_THAT(Client(server->address()).CreateWorld("w"), Succeeds());
  const auto unregistered = std::make_shared<const Rig>(BuildRig(skeleton_, {}).value());
  const auto spawn = [&](Session& session) {
    v1::TickInputs request;
    ToProto({.spawns = {{1, unregistered}}}, request);
    return session.Tick(
        request, [&](uint64_t /*id*/) { return unregistered; },
        [](uint64_t /*id*/) { return std::shared_ptr<const Clip>(); });
  };
  ASSERT_THAT(server->PuppetWorld("w", spawn), Succeeds());
  EXPECT_THAT(server->Drain(), FailsWith(absl::StatusCode::kInternal, "would not load"));
  server.reset();
  EXPECT_EQ(StartWithStore().GetWorld("w")->tick, 0);
}

TEST_F(Operation, SigtermEndsTheServerInTheMiddleOfTicks) {
  Client client = StartWithStore("3600");
  const auto rig = client.RegisterRig(skeleton_).value();
  ASSERT_THAT(client.CreateWorld("slow"), Succeeds());
  TickStream ticks = client.Drive("slow").value();
  TickInputs crowd = {.dt_s = 1};
  for (CreatureId id = 1; id <= 2000; ++id) crowd.spawns.push_back({id, rig});
  TickResult result;
  ASSERT_THAT(ticks.Tick(crowd, result), Succeeds());
  for (int tick = 0; tick < 4; ++tick) ASSERT_THAT(ticks.Send({.dt_s = 1}), Succeeds());
  daemon_->Terminate();
  uint64_t answered = 1;
  while (ticks.Receive(result).ok() && answered < 4) answered = result.tick;
  EXPECT_EQ(daemon_->AwaitExit(), 0);
  EXPECT_GE(StartWithStore().GetWorld("slow")->tick, answered);
}

TEST(FairThreads, LongLoopOrHeavyTickHoldsUpNoOther) {
  FairThreads threads(2);
  const auto heavy = [] {
    Workload workload;
    const Workload::Clock::time_point now = Workload::Clock::now();
    workload.Add(now - std::chrono::seconds(10), now);
    return workload;
  };
  const auto two_tasks = [](ParallelFor parallel_for) {
    parallel_for(2, [](int /*task*/) {});
    return absl::OkStatus();
  };
  Workload light;
  ASSERT_THAT(threads.Tick(light, two_tasks), Succeeds());  // So that heavy worlds take turns.

  std::latch begun(2);
  std::latch ended(1);
  const std::jthread slow([&] {
    Workload workload = heavy();
    const auto block_every_thread = [&](ParallelFor /*parallel_for*/) {
      threads.all()(2, [&](int /*task*/) {
        begun.count_down();
        ended.wait();
      });
      return absl::OkStatus();
    };
    EXPECT_THAT(threads.Tick(workload, block_every_thread), Succeeds());
  });
  begun.wait();
  Workload other = heavy();
  EXPECT_THAT(threads.Tick(other, two_tasks), Succeeds());
  EXPECT_THAT(threads.Tick(light, two_tasks), Succeeds());
  ended.count_down();
}

}  // namespace
}  // namespace footfall
