// Nodes behind the real HAProxy, on the real Redis, as deploy/fleet starts them.
#include <algorithm>
#include <atomic>
#include <future>
#include <set>
#include <sstream>

#include "client/sdk/archive.h"
#include "client/sdk/hits.h"
#include "client/sdk/player.h"
#include "client/sdk/resuming_watch.h"
#include "tests/operations/operation.h"
#include "tests/server/nodding_clip.h"

namespace footfall {
namespace {

using absl::StatusCode;

class Fleet : public Operation {
 protected:
  Client Through(int node, const ClientOptions& options = {}) const {
    return Client(fleet_.AddressOf(node), options);
  }

  WorldInfo AwaitWorld(const std::string& world) const {
    absl::StatusOr<WorldInfo> info;
    EXPECT_TRUE(Eventually([&] { return (info = client_.GetWorld(world)).ok(); })) << info.status();
    return info.value();
  }

  int OwnerOf(const std::string& world) const { return fleet_.NodeAt(AwaitWorld(world).node); }

  double Total(const std::string& series) {
    double total = 0;
    for (const int node : {1, 2, 3, 4})
      total += fleet_.node(node) ? fleet_.node(node)->Metric(series) : 0;
    return total;
  }

  LocalFleet fleet_{Path("fleet")};
  const Client client_{fleet_.address()};
};

// Drives a crowd through the proxy, on a thread of its own, until it is asked for the results.
class Load {
 public:
  Load(const Client& client, const std::string& world, const Skeleton& skeleton)
      : skeleton_(skeleton),
        driver_(Driver::Connect(client, world, Patient({.want_state_hash = true})).value()),
        game_(driver_, skeleton, kCreatures) {
    game_.PlayRound(kTicksARound);
  }

  void Start() {
    thread_ = std::jthread([this](const std::stop_token& stop) {
      for (; !stop.stop_requested() && !testing::Test::HasFailure(); ++rounds_) {
        game_.PlayRound(kTicksARound);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
      }
    });
  }

  void AwaitProgress() const {
    const int before = rounds_;
    EXPECT_TRUE(Eventually([&] { return rounds_ > before + 3; }));
  }

  const Results& StopAndExpectSameBits() {
    thread_ = {};
    ExpectSameBits(PlayInProcess(skeleton_, kCreatures, rounds_, kTicksARound), game_.results);
    return game_.results;
  }

 private:
  static constexpr int kCreatures = 6;
  static constexpr int kTicksARound = 4;

  const Skeleton& skeleton_;
  Driver driver_;
  CrowdGame game_;
  std::atomic<int> rounds_ = 1;
  std::jthread thread_;
};

using Footfalls = std::vector<std::tuple<CreatureId, EventType, double, double>>;

void AddEvents(const std::vector<Event>& events, Footfalls& all) {
  for (const Event& event : events)
    all.emplace_back(event.creature, event.type, event.position_m.x(), event.position_m.z());
}

// Takes frames slowly, so that a handover finds it behind.
class Spectator {
 public:
  Spectator(const Client& client, const std::string& world)
      : frames_(ResumingWatch::Open(client, world, {.window = 1}).value()),
        thread_([this] { Run(); }) {}
  ~Spectator() { frames_.Cancel(); }

  const Footfalls& EventsUpTo(uint64_t tick) {
    EXPECT_TRUE(Eventually([&] { return tick_ >= tick; }));
    frames_.Cancel();
    thread_.join();
    return events_;
  }

 private:
  void Run() {
    for (absl::StatusOr<WatchedFrame> frame; (frame = frames_.Receive()).ok();) {
      EXPECT_FALSE(frame->restarted);
      EXPECT_EQ(frame->missed_events, 0);
      EXPECT_GE(frame->tick, tick_);
      AddEvents(frame->events, events_);
      tick_ = frame->tick;
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  }

  ResumingWatch frames_;
  Footfalls events_;
  std::atomic<uint64_t> tick_ = 0;
  std::jthread thread_;
};

TEST_F(Fleet, WorldHasOneOwner) {
  fleet_.StartAll();
  for (int race = 0; race < 20; ++race) {
    const std::string world = absl::StrCat("race", race);
    std::vector<std::future<std::pair<absl::Status, WorldInfo>>> racers;
    for (const int node : {0, 1, 2, 3}) {
      racers.push_back(std::async(std::launch::async, [&, client = Through(node)] {
        const absl::Status created = client.CreateWorld(world);
        return std::pair(created, client.ClaimWorld(world).value());
      }));
    }
    std::multiset<StatusCode> codes;
    std::set<uint64_t> claims;
    std::set<std::string> owners;
    for (auto& racer : racers) {
      const auto [created, claimed] = racer.get();
      codes.insert(created.code());
      claims.insert(claimed.epoch);
      owners.insert(claimed.node);
    }
    EXPECT_EQ(codes.count(StatusCode::kOk), 1);
    EXPECT_EQ(codes.count(StatusCode::kAlreadyExists), 3);
    EXPECT_THAT(claims, testing::ElementsAre(1, 2, 3, 4));
    EXPECT_EQ(owners.size(), 1);
  }
  EXPECT_EQ(Total("footfall_worlds"), 20);

  // A node is frozen past its lease, with a tick waiting in its socket.
  Load load(client_, "w", skeleton_);
  const WorldInfo before = AwaitWorld("w");
  const int frozen = fleet_.NodeAt(before.node);
  const Client direct = Through(frozen);
  ASSERT_THAT(direct.CreateWorld("hosted", {.rate_hz = 60}), Succeeds());
  ASSERT_THAT(direct.CreateWorld("quiet"), Succeeds());
  TickStream stale = direct.Drive("quiet").value();
  TickResult result;
  ASSERT_THAT(stale.Tick({}, result), Succeeds());
  load.Start();
  load.AwaitProgress();
  const double its_worlds = fleet_.node(frozen)->Metric("footfall_worlds");
  fleet_.node(frozen)->Freeze();
  ASSERT_THAT(stale.Send({}), Succeeds());
  const std::vector<WorldInfo> worlds = Through(frozen % 3 + 1).ListWorlds().value();
  for (const WorldInfo& world : worlds) EXPECT_NE(OwnerOf(world.name), frozen);
  load.AwaitProgress();
  const WorldInfo hosted = AwaitWorld("hosted");

  fleet_.node(frozen)->Thaw();
  EXPECT_EQ(stale.Receive(result).code(), StatusCode::kUnavailable);
  EXPECT_TRUE(Eventually([&] { return fleet_.node(frozen)->Metric("footfall_worlds") == 0; }));
  EXPECT_EQ(fleet_.node(frozen)->Metric("footfall_lost_leases_total"), its_worlds);
  EXPECT_EQ(direct.GetWorld("hosted")->lease_epoch, hosted.lease_epoch);
  EXPECT_GT(direct.GetWorld("w")->lease_epoch, before.lease_epoch);
  EXPECT_EQ(Total("footfall_worlds"), 23);
  load.AwaitProgress();
  load.StopAndExpectSameBits();
}

TEST_F(Fleet, AnyNodeReachesAnyWorld) {
  fleet_.StartAll();
  // These calls have no header to be routed by.
  const auto rig = client_.RegisterRig(skeleton_).value();
  const auto clip = client_.RegisterClip(*rig, Nodding(*rig)).value();
  constexpr int kWorlds = 40;
  std::set<int> owners;
  for (int i = 0; i < kWorlds; ++i) {
    ASSERT_THAT(client_.CreateWorld(absl::StrCat("w", i)), Succeeds());
    owners.insert(OwnerOf(absl::StrCat("w", i)));
  }
  EXPECT_THAT(owners, testing::ElementsAre(1, 2, 3));
  EXPECT_EQ(Total("footfall_forwarded_calls_total"), 0) << "the proxy's hash saves the hop";

  fleet_.StartNode(4);
  ASSERT_TRUE(Eventually([&] { return fleet_.ProxyUses(4); }));
  for (int i = 0; i < kWorlds; ++i) EXPECT_NE(OwnerOf(absl::StrCat("w", i)), 4);
  EXPECT_GT(fleet_.node(4)->Metric("footfall_forwarded_calls_total"), 0);

  // Every kind of call, on worlds of the first node.
  const std::vector<GroundPart> ground = {Heightfield{{-50, 0, -50}, 100, 2, 2, {1, 1, 1, 1}}};
  for (const int node : {0, 1, 2, 3, 4}) {
    SCOPED_TRACE(node);
    const Client client = Through(node);
    ASSERT_THAT(Through(1).CreateWorld("driven"), Succeeds());
    ASSERT_THAT(Through(1).CreateWorld("hosted", {.rate_hz = 60}), Succeeds());
    EXPECT_THAT(client.GetClip(clip->id), Succeeds());
    EXPECT_EQ(client.ListWorlds()->size(), kWorlds + 2);
    EXPECT_THAT(client.CreateWorld("driven"), FailsWith(StatusCode::kAlreadyExists, "driven"));
    EXPECT_THAT(client.GetWorld("none"), FailsWith(StatusCode::kNotFound, "no world"));
    EXPECT_THAT(client.UploadGround("driven", ground), Succeeds());

    Recorder recorder = Recorder::Start(client, "driven", {.ticks = 1}).value();
    Driver driver =
        Driver::Connect(client.WithConvention(Convention::kUnreal), "driven", Patient()).value();
    const auto spawned = TickAndWait(driver, {.spawns = {{1, rig, Root{{300, 0, 100}}}}});
    EXPECT_NEAR(WatchStream::Open(client, "driven")->Receive()->poses.at(0).root.position_m.y(), 1,
                1e-3);
    std::stringstream recording;
    EXPECT_EQ(recorder.WriteTo(recording)->ticks, 1);
    const HitQuery query = HitOverlap{spawned->time_s, {0, 1, 0}, 10};
    EXPECT_FALSE(QueryHits(client, "driven", {&query, 1})->results.at(0)->empty());
    std::stringstream snapshot;
    ASSERT_THAT(SaveWorld(client, "driven", snapshot), Succeeds());
    EXPECT_THAT(LoadWorld(client, "hosted", snapshot),
                FailsWith(StatusCode::kAlreadyExists, "hosted"));
    EXPECT_EQ(LoadWorld(client, "copy", snapshot.seekg(0))->creature_count, 1);

    EXPECT_THAT(Player::Join(client, "driven"),
                FailsWith(StatusCode::kFailedPrecondition, "driven"));
    Player player = Player::Join(client, "hosted").value();
    ASSERT_THAT(player.Send({.spawns = {{7, rig}}}), Succeeds());
    EXPECT_THAT(player.AwaitApplied()->spawned, testing::ElementsAre(7));
    player.Leave();
    EXPECT_TRUE(Eventually([&] { return client.GetWorld("hosted")->creature_count == 0; }));
    for (const char* world : {"driven", "hosted", "copy"})
      EXPECT_THAT(client.DestroyWorld(world), Succeeds());
  }
  EXPECT_THAT(client_.CreateWorld("bad", {.rate_hz = 1000}), IsInvalid("rate_hz"));
  EXPECT_EQ(Total("footfall_leases"), kWorlds);
}

TEST_F(Fleet, ForwardedCallKeepsItsCallersIdentity) {
  MakeKeys();
  Flags flags = GuardedFlags();
  flags.insert(flags.end(), {"--store", fleet_.store_url(), "--store-password-file",
                             fleet_.password_file(), "--tls-client-ca", Path("ca.pem"),
                             "--peer-name", "localhost", "--log-level", "debug"});
  const Daemon owner(flags);
  const Daemon other(flags);
  const auto as = [&](const Daemon& node, const std::string& token) {
    return Client(node.address(), {.tls = TlsOptions{Contents("ca.pem"), Contents("client.pem"),
                                                     Contents("client.key")},
                                   .token = [token] { return token; }});
  };
  ASSERT_THAT(as(owner, TokenFor(Role::kWriter)).CreateWorld("w", {.rate_hz = 60}), Succeeds());
  const Client watcher = as(other, TokenFor(Role::kWatcher));
  EXPECT_EQ(as(other, TokenFor(Role::kWriter)).GetWorld("w")->node, owner.address());
  EXPECT_EQ(watcher.GetWorld("w")->node, "");
  EXPECT_THAT(WatchStream::Open(watcher, "w")->Receive(), Succeeds());
  EXPECT_THAT(watcher.DestroyWorld("w"), FailsWith(StatusCode::kPermissionDenied, "role"));
  const Client stranger = as(other, TokenFor(Role::kWriter, "rival"));
  EXPECT_THAT(stranger.GetWorld("w"), FailsWith(StatusCode::kNotFound, "rival"));
  EXPECT_THAT(stranger.ListWorlds().value(), testing::IsEmpty());
  EXPECT_THAT(as(other, TokenFor(Role::kWriter)).ClaimWorld("w"),
              FailsWith(StatusCode::kFailedPrecondition, "hosted"));
  EXPECT_THAT(owner.Log(), testing::ContainsRegex("ClaimWorld.*\"tenant\":\"acme\".* for ipv"));
}

TEST_F(Fleet, RollingRestartLosesNothing) {
  const Flags flags = {"--checkpoint-s", "3600"};  // Only a handover saves the ticks.
  fleet_.StartAll(flags);
  Load load(client_, "driven", skeleton_);
  Spectator of_driven(client_, "driven");
  load.Start();

  ASSERT_THAT(client_.CreateWorld("hosted", {.rate_hz = 60}), Succeeds());
  Spectator of_hosted(client_, "hosted");
  Player player = Player::Join(client_, "hosted").value();
  const auto rig = client_.RegisterRig(skeleton_).value();
  std::atomic<int> spawns = 0;
  std::jthread playing([&](const std::stop_token& stop) {
    for (int beat = 0; !stop.stop_requested(); ++beat) {
      PlayerCommand command;
      if (beat % 20 == 0) command.spawns.push_back({.rig = rig, .root = {{3.0 * spawns++, 0, 0}}});
      if (beat > 0) command.creatures.push_back({.id = 1, .intent = Intent{{0, 0, 1}}});
      if (beat == 0) command.spawns[0].id = 1;
      EXPECT_THAT(player.Send(command), Succeeds());
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  });

  for (const int node : {1, 2, 3}) {
    load.AwaitProgress();
    fleet_.node(node)->Terminate();
    EXPECT_EQ(fleet_.node(node)->AwaitExit(), 0) << fleet_.node(node)->Log();
    fleet_.StartNode(node, flags);
    ASSERT_TRUE(Eventually([&] { return fleet_.ProxyUses(node); }));
  }
  load.AwaitProgress();
  playing = {};

  const Results& results = load.StopAndExpectSameBits();
  Footfalls expected;
  for (size_t i = 4; i < results.size(); ++i) AddEvents(results[i]->events, expected);
  EXPECT_EQ(of_driven.EventsUpTo(results.back()->tick), expected);

  const Receipt receipt = player.AwaitApplied().value();
  EXPECT_FALSE(receipt.rolled_back);
  EXPECT_EQ(receipt.spawned.size(), spawns);
  EXPECT_EQ(AwaitWorld("hosted").creature_count, spawns);
  const Footfalls& steps = of_hosted.EventsUpTo(AwaitWorld("hosted").tick);
  EXPECT_GT(steps.size(), 20);
  EXPECT_GT(Total("footfall_takeovers_total{cause=\"handover\"}"), 1);
  EXPECT_EQ(Total("footfall_takeovers_total{cause=\"failure\"}"), 0);
}

TEST_F(Fleet, RecordingSurvivesAMove) {
  fleet_.StartAll();
  Load load(client_, "driven", skeleton_);
  ASSERT_THAT(client_.CreateWorld("hosted", {.rate_hz = 60}), Succeeds());
  ASSERT_THAT(
      client_.UploadGround("hosted", {{Heightfield{{-50, 0, -50}, 100, 2, 2, {0, 0, 1, 1}}}}),
      Succeeds());
  Player player = Player::Join(client_, "hosted").value();
  const auto rig = client_.RegisterRig(skeleton_).value();
  const auto record = [&](const std::string& world) {
    return std::async([this, world, recorder = Recorder::Start(client_, world).value()]() mutable {
      return recorder.WriteTo(Path(world + ".rec")).value();
    });
  };
  std::future<Recorded> of_driven = record("driven");
  std::future<Recorded> of_hosted = record("hosted");
  load.Start();

  for (const int node : {1, 2, 3}) {
    ASSERT_THAT(player.Send({.spawns = {{.rig = rig}}}), Succeeds());
    load.AwaitProgress();
    fleet_.node(node)->Terminate();
    EXPECT_EQ(fleet_.node(node)->AwaitExit(), 0);
    fleet_.StartNode(node);
    ASSERT_TRUE(Eventually([&] { return Total("footfall_recorders") == 2; }));
    ASSERT_TRUE(Eventually([&] { return fleet_.ProxyUses(node); }));
  }
  const size_t ticks = load.StopAndExpectSameBits().size();
  ASSERT_THAT(client_.DestroyWorld("driven"), Succeeds());
  const Recorded driven = of_driven.get();
  EXPECT_THAT(driven.cut, Succeeds());
  EXPECT_EQ(driven.ticks, ticks - 4) << "all but the round before it began";
  EXPECT_THAT(OutputOf("replay driven.rec"),
              testing::HasSubstr(absl::StrCat(driven.ticks, " ticks")));

  // A crash loses ticks that have been recorded, so it cannot go on.
  fleet_.node(OwnerOf("hosted")).reset();
  const Recorded hosted = of_hosted.get();
  EXPECT_THAT(hosted.cut, FailsWith(StatusCode::kFailedPrecondition, "no longer has"));
  EXPECT_THAT(OutputOf("replay hosted.rec"),
              testing::HasSubstr(absl::StrCat(hosted.ticks, " ticks")));
}

TEST_F(Fleet, DeadNodeIsReplaced) {
  fleet_.StartAll();
  Load load(client_, "driven", skeleton_);
  const int dead = OwnerOf("driven");
  const Client survivor = Through(dead % 3 + 1);
  ASSERT_THAT(Through(dead).CreateWorld("hosted", {.rate_hz = 60}), Succeeds());
  Player player = Player::Join(client_, "hosted").value();
  ASSERT_THAT(player.Send({.spawns = {{7, client_.RegisterRig(skeleton_).value()}}}), Succeeds());
  ASSERT_THAT(Through(dead).CreateWorld("unvisited", {.rate_hz = 60}), Succeeds());
  load.Start();
  const uint64_t spawn_tick = player.AwaitApplied()->tick;
  ASSERT_TRUE(Eventually([&] { return client_.GetWorld("hosted")->durable_tick >= spawn_tick; }));

  fleet_.node(dead).reset();
  const auto killed = std::chrono::steady_clock::now();
  ASSERT_TRUE(Eventually([&] { return Total("footfall_worlds") == 3; })) << "even without a caller";
  const uint64_t tick = survivor.GetWorld("unvisited").value().tick;
  EXPECT_TRUE(Eventually([&] { return survivor.GetWorld("unvisited")->tick > tick; }));
  load.AwaitProgress();
  EXPECT_LT(std::chrono::steady_clock::now() - killed, std::chrono::seconds(5));

  ASSERT_THAT(player.Send({.despawns = {7}}), Succeeds());
  EXPECT_THAT(player.AwaitApplied()->failures, testing::IsEmpty());
  load.StopAndExpectSameBits();
}

TEST_F(Fleet, StoreOutageIsSurvived) {
  fleet_.StartAll();
  Load load(client_, "driven", skeleton_);
  ASSERT_THAT(client_.CreateWorld("hosted", {.rate_hz = 60}), Succeeds());
  Spectator spectator(client_, "hosted");
  const WorldInfo driven = AwaitWorld("driven");
  const WorldInfo hosted = AwaitWorld("hosted");
  load.Start();
  load.AwaitProgress();
  fleet_.StartRedis();  // Quickly, within every lease.
  load.AwaitProgress();

  fleet_.redis().reset();
  for (const int node : {1, 2, 3}) {
    EXPECT_EQ(Through(node).CreateWorld("new").code(), StatusCode::kUnavailable);
    EXPECT_EQ(Through(node).RegisterRig(LoadModel("biped")->skeleton).status().code(),
              StatusCode::kUnavailable);
  }
  ASSERT_TRUE(Eventually([&] { return Total("footfall_lease_valid") == 0; }));
  const double ticks = Total("footfall_tick_duration_seconds_count");
  std::this_thread::sleep_for(std::chrono::seconds(1));  // Redis will find every lease run out.
  EXPECT_EQ(Total("footfall_tick_duration_seconds_count"), ticks);
  EXPECT_THAT(Through(1).GetWorld("hosted"), FailsWith(StatusCode::kUnavailable, "no lease"));
  EXPECT_EQ(fleet_.node(1)->Get("/readyz"), "503 without a lease\n");

  fleet_.StartRedis();
  load.AwaitProgress();
  EXPECT_EQ(AwaitWorld("driven").lease_epoch, driven.lease_epoch);
  EXPECT_EQ(AwaitWorld("hosted").lease_epoch, hosted.lease_epoch);
  const uint64_t tick = AwaitWorld("hosted").tick;
  EXPECT_TRUE(Eventually([&] { return AwaitWorld("hosted").durable_tick > tick; }));
  spectator.EventsUpTo(tick + 1);
  EXPECT_TRUE(Eventually([&] { return client_.CreateWorld("new").ok(); }));
  EXPECT_EQ(Total("footfall_worlds"), 3);
  load.StopAndExpectSameBits();
}

TEST_F(Fleet, DrainOutwaitsARestartOfTheStore) {
  fleet_.StartNode(1, {"--checkpoint-s", "3600"});
  fleet_.StartNode(2);
  Driver driver = Driver::Connect(Through(1), "w", Patient()).value();
  TickAndWait(driver, {});
  fleet_.redis().reset();
  fleet_.node(1)->Terminate();
  std::this_thread::sleep_for(std::chrono::milliseconds(1500));  // Into its handover.
  fleet_.StartRedis();
  EXPECT_EQ(fleet_.node(1)->AwaitExit(), 0);
  EXPECT_TRUE(Eventually([&] { return Through(2).GetWorld("w").value_or(WorldInfo()).tick == 1; }));
}

TEST_F(Fleet, IdleWorldGivesUpItsLease) {
  fleet_.StartNode(1, {"--max-world-idle-s", "1", "--checkpoint-s", "0.1"});
  fleet_.StartNode(2);
  ASSERT_THAT(Through(1).CreateWorld("w"), Succeeds());
  EXPECT_TRUE(Eventually([&] { return Total("footfall_leases") == 0; }));
  EXPECT_THAT(Through(2).ListWorlds().value(), testing::IsEmpty());
  ASSERT_THAT(Through(2).CreateWorld("w"), Succeeds());
  EXPECT_EQ(Through(1).GetWorld("w")->node, fleet_.AddressOf(2));
}

}  // namespace
}  // namespace footfall
