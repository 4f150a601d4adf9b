// Recordings and snapshots of a real server's worlds.
#include <atomic>
#include <future>

#include "client/cli/scene/crowd.h"
#include "client/sdk/archive.h"
#include "client/sdk/internal/connection.h"
#include "client/sdk/player.h"
#include "client/sdk/watch_stream.h"
#include "footfall/v1/archive_service.grpc.pb.h"
#include "tests/game/game_server.h"
#include "tests/proto/archive/pieces.h"
#include "tests/server/nodding_clip.h"

namespace footfall {
namespace {

using absl::StatusCode;

constexpr size_t kBallastFloats = 1'000'000;
constexpr size_t kBallastPoseFloats = 2'500;  // A pose that is too long to read is not recorded.

// The world "w", in which five creatures have been walking over hosted hills for 20 ticks. The
// first of them nods.
class WalkingWorld {
 public:
  WalkingWorld(const Client& client, const std::shared_ptr<const Rig>& rig)
      : nod(client.RegisterClip(*rig, Nodding(*rig)).value()), crowd_(rig, 5) {
    EXPECT_THAT(client.CreateWorld("w"), Succeeds());
    EXPECT_THAT(client.UploadGround("w", {{crowd_.Terrain()}}), Succeeds());
    stream_.emplace(client.Drive("w", {.epoch = 3, .want_state_hash = true}).value());
    Walk(1);
    Walk(19, {.creatures = {{.id = 1, .actions = {{.clip = nod, .ending = Ending::kLoop}}}}});
  }

  // The first of the ticks also has the spawns and the creatures' actions of `extra`.
  void Walk(int ticks, TickInputs extra = {}) {
    for (int i = 0; i < ticks; ++i, extra = {}) {
      crowd_.NextTick(inputs);
      inputs.spawns.insert(inputs.spawns.end(), extra.spawns.begin(), extra.spawns.end());
      for (const CreatureInput& input : extra.creatures) {
        inputs.creatures.at(input.id - 1).actions = input.actions;
      }
      ASSERT_THAT(stream_->Tick(inputs, result), Succeeds());
      for (CreatureInput& input : inputs.creatures) input.actions.clear();
    }
  }

  // A tick of 4 MB, which changes nothing but the clock.
  void SendBallast() {
    const CreatureInput stray = {.id = 99, .pose = std::vector<float>(kBallastPoseFloats)};
    const TickInputs ballast = {.creatures =
                                    std::vector(kBallastFloats / kBallastPoseFloats, stray)};
    ASSERT_THAT(stream_->Tick(ballast, result), Succeeds());
  }

  std::shared_ptr<const Clip> nod;
  TickInputs inputs;
  TickResult result;

 private:
  Crowd crowd_;
  std::optional<TickStream> stream_;
};

std::string SnapshotOf(const Client& client, const std::string& world) {
  std::ostringstream out;
  EXPECT_THAT(SaveWorld(client, world, out), Succeeds());
  return out.str();
}

absl::StatusOr<LoadedWorld> LoadBytes(const Client& client, const std::string& bytes,
                                      const std::string& world = "copy") {
  std::istringstream in(bytes);
  return LoadWorld(client, world, in);
}

// Without the SDK, which would find some faults before the server could.
absl::Status LoadPieces(const Client& client, const Pieces& pieces) {
  const Connection::Context context = client.connection()->ForCall("copy").value();
  v1::LoadWorldResponse response;
  const auto stream =
      v1::ArchiveService::Stub(client.connection()->channel()).LoadWorld(context.get(), &response);
  for (const v1::ArchivePiece& piece : pieces) {
    v1::LoadWorldRequest request;
    *request.mutable_piece() = piece;
    stream->Write(request);
  }
  stream->WritesDone();
  return client.connection()->Explain(stream->Finish());
}

TEST_F(GameServers, RecordingReplaysToTheSameBits) {
  WalkingWorld world(client_, rig_);
  Recorder recorder = Recorder::Start(client_, "w", {.ticks = 100}).value();
  world.Walk(30);
  const auto biped = client_.RegisterRig(LoadModel("biped")->skeleton).value();
  const auto shake = client_.RegisterClip(*rig_, Nodding(*rig_, -0.3f)).value();
  world.Walk(30, {.spawns = {{.id = 9, .rig = biped}},
                  .creatures = {{.id = 2, .actions = {{.clip = shake}}}}});
  ASSERT_THAT(client_.UploadGround("w", {}), Succeeds());
  world.Walk(40);
  const uint64_t last_hash = world.result.state_hash.value();
  world.Walk(5);

  std::ostringstream file;
  const Recorded recorded = recorder.WriteTo(file).value();
  EXPECT_EQ(recorded.ticks, 100);
  EXPECT_NEAR(recorded.duration_s, 100 / Crowd::kRateHz, 1e-9);
  EXPECT_THAT(recorded.cut, Succeeds());
  const Replayed replayed = ReplayAll(file.str()).value();
  EXPECT_TRUE(replayed.compared);
  EXPECT_FALSE(replayed.mismatch);
  EXPECT_EQ(replayed.session.world().creature_count(), 6);
  EXPECT_EQ(replayed.session.world().StateHash(), last_hash);

  Pieces pieces = PiecesOf(file.str(), v1::ARCHIVE_KIND_RECORDING);
  for (const auto& [tick, index] : {std::pair(64, 3), std::pair(64, 4), std::pair(90, 0)}) {
    v1::Root& root =
        *TickIn(pieces, tick).mutable_inputs()->mutable_creatures(index)->mutable_root();
    root.mutable_position_m()->set_x(root.position_m().x() + 1e-6);
  }
  EXPECT_THAT(ReplayAll(BytesOf(pieces))->mismatch, IsMismatchAt(64, 4));
}

TEST_F(GameServers, HostedWorldIsRecordedUntilItEnds) {
  ASSERT_THAT(client_.CreateWorld("h", {.rate_hz = 120}), Succeeds());
  ASSERT_THAT(client_.UploadGround("h", {{Crowd(rig_, 1).Terrain()}}), Succeeds());
  Recorder recorder = Recorder::Start(client_, "h").value();
  Player player = Player::Join(client_, "h").value();
  ASSERT_THAT(player.Send({.spawns = {{.id = 1, .rig = rig_}}}), Succeeds());
  for (int i = 0; i < 40; ++i) {
    ASSERT_THAT(player.Send({.creatures = {{.id = 1, .intent = Intent{Vec3(1, 0, 0)}}}}),
                Succeeds());
    ASSERT_THAT(player.AwaitApplied(), Succeeds());
  }
  ASSERT_THAT(client_.DestroyWorld("h"), Succeeds());

  std::ostringstream file;
  const Recorded recorded = recorder.WriteTo(file).value();
  EXPECT_THAT(recorded.cut, Succeeds());
  EXPECT_GE(recorded.ticks, 40);
  const Replayed replayed = ReplayAll(file.str()).value();
  EXPECT_FALSE(replayed.mismatch);
  EXPECT_GT(replayed.session.outputs().poses.at(0).root.position_m.x(), 0.01);
}

TEST_F(GameServers, RecordingEndsOnTheWorldsClock) {
  WalkingWorld world(client_, rig_);
  Recorder recorder = Recorder::Start(client_, "w", {.duration_s = 0.5}).value();
  world.Walk(40);
  std::ostringstream file;
  EXPECT_EQ(recorder.WriteTo(file)->ticks, 30);
  EXPECT_THAT(recorder.WriteTo(file), FailsWith(StatusCode::kFailedPrecondition, "been used"));
}

// Lets another thread wait until the recorder has written the first ballast.
class BallastAwaiter : public std::stringbuf {
 public:
  void Await() const { arrived_.wait(false); }

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    arrived_ = view().size() + count > kBallastFloats * sizeof(float);
    arrived_.notify_one();
    return std::stringbuf::xsputn(bytes, count);
  }

  std::atomic<bool> arrived_ = false;
};

TEST_F(GameServers, CutRecordingResumesInTheMiddleOfATick) {
  WalkingWorld world(Client(daemon_.address()), rig_);
  Recorder recorder = Recorder::Start(client_, "w", {.ticks = 13}).value();
  BallastAwaiter bytes;
  std::ostream file(&bytes);
  auto recorded = std::async(std::launch::async, [&] { return recorder.WriteTo(file).value(); });
  world.Walk(10);
  world.SendBallast();
  bytes.Await();
  proxy_.CutAfter(3'500'000);  // Between the two fragments of the next.
  world.SendBallast();
  world.Walk(1);

  const Recorded kept = recorded.get();
  EXPECT_EQ(proxy_.cuts(), 1);
  EXPECT_THAT(kept.cut, Succeeds());
  EXPECT_EQ(kept.ticks, 13);
  const Replayed replayed = ReplayAll(bytes.str()).value();
  EXPECT_FALSE(replayed.mismatch);
  EXPECT_EQ(replayed.session.world().tick(), 33);
}

TEST_F(GameServers, SlowRecorderIsDroppedAndHoldsUpNoTick) {
  const Client direct(daemon_.address());
  WalkingWorld world(direct, rig_);
  Recorder recorder = Recorder::Start(direct, "w").value();
  for (int i = 0; i < 40; ++i) world.SendBallast();

  std::ostringstream file;
  const Recorded recorded = recorder.WriteTo(file).value();
  EXPECT_THAT(recorded.cut, FailsWith(StatusCode::kResourceExhausted, "64 MiB behind"));
  EXPECT_GE(recorded.ticks, 16);
  EXPECT_EQ(ReplayAll(file.str())->session.world().tick(), 20 + recorded.ticks);
}

TEST_F(GameServers, SavingAndRecordingRefuseWhatTheyCannotDo) {
  std::ostringstream out;
  EXPECT_THAT(SaveWorld(client_, "w", out), FailsWith(StatusCode::kNotFound, "no world"));
  EXPECT_THAT(Recorder::Start(client_, "w"), FailsWith(StatusCode::kNotFound, "no world"));
  ASSERT_THAT(client_.CreateWorld("w"), Succeeds());
  EXPECT_THAT(Recorder::Start(client_, "w", {.duration_s = NAN}), IsInvalid("max_duration_s"));

  for (int i = 0; i < 6; ++i) SnapshotOf(client_, "w");
  std::vector<Recorder> recorders;
  while (recorders.size() < 4) recorders.push_back(Recorder::Start(client_, "w").value());
  const auto is_full = FailsWith(StatusCode::kResourceExhausted, "limit of 4");
  EXPECT_THAT(Recorder::Start(client_, "w"), is_full);
  EXPECT_THAT(SaveWorld(client_, "w", out), is_full);
  EXPECT_EQ(out.str(), "");
}

TEST_F(GameServers, LoadedWorldIsSeenAtOnceAndGoesOnToTheSameBits) {
  WalkingWorld world(client_, rig_);
  const std::string snapshot = SnapshotOf(client_, "w");
  const Daemon elsewhere;
  const Client other(elsewhere.address());
  const LoadedWorld loaded = LoadBytes(other, snapshot).value();
  EXPECT_EQ(loaded.tick, 20);
  EXPECT_EQ(loaded.epoch, 3);
  EXPECT_TRUE(loaded.same_bits);
  EXPECT_THAT(other.GetClip(world.nod->id), Succeeds());
  EXPECT_TRUE(SnapshotOf(other, "copy") == snapshot);

  const WatchedFrame frame =
      WatchStream::Open(other, "copy", {.packed_floats = true})->Receive().value();
  EXPECT_EQ(frame.tick, 20);
  EXPECT_EQ(frame.ground->size(), 1);
  ASSERT_EQ(frame.poses.size(), 5);
  for (size_t i = 0; i < frame.poses.size(); ++i) {
    const Pose& original = world.result.poses[i];
    EXPECT_LT((frame.poses[i].root.position_m - original.root.position_m).norm(), 1e-3);
    EXPECT_THAT(frame.poses[i].joints,
                testing::Pointwise(testing::FloatNear(0.02f), original.joints));
  }

  TickStream copy =
      other.Drive("copy", {.first_tick = 21, .epoch = 3, .want_state_hash = true}).value();
  for (TickResult result; world.result.tick < 80;) {
    world.Walk(1);
    ASSERT_THAT(copy.Tick(world.inputs, result), Succeeds());
    ASSERT_EQ(result.state_hash, world.result.state_hash) << result.tick;
  }
}

TEST_F(GameServers, SnapshotOfAnotherSimulationLoadsAndSaysSo) {
  const WalkingWorld world(client_, rig_);
  Pieces pieces = PiecesOf(SnapshotOf(client_, "w"), v1::ARCHIVE_KIND_SNAPSHOT);
  pieces[0].mutable_header()->set_simulation_version(kSimulationVersion - 1);
  const LoadedWorld loaded = LoadBytes(client_, BytesOf(pieces)).value();
  EXPECT_FALSE(loaded.same_bits);
  EXPECT_EQ(loaded.creature_count, 5);
}

TEST_F(GameServers, LoadedHostedWorldKeepsItsCreaturesForNobody) {
  ASSERT_THAT(client_.CreateWorld("h", {.rate_hz = 120, .allows_shoves = true}), Succeeds());
  Player first = Player::Join(client_, "h").value();
  ASSERT_THAT(first.Send({.spawns = {{.rig = rig_}}}), Succeeds());
  ASSERT_THAT(first.AwaitApplied()->spawned, testing::ElementsAre(1));
  ASSERT_THAT(LoadBytes(client_, SnapshotOf(client_, "h")), Succeeds());

  Player player = Player::Join(client_, "copy").value();
  EXPECT_EQ(player.rate_hz(), 120);
  ASSERT_THAT(player.Send({.despawns = {1},
                           .spawns = {{.rig = rig_, .root = {Point(5, 0, 0)}}},
                           .shoves = {{.creature = 1, .velocity_change_mps = Vec3(1, 0, 0)}}}),
              Succeeds());
  const Receipt receipt = player.AwaitApplied().value();
  EXPECT_THAT(receipt.spawned, testing::ElementsAre(2));
  ASSERT_EQ(receipt.failures.size(), 1);
  EXPECT_THAT(receipt.failures[0].status, FailsWith(StatusCode::kPermissionDenied, "despawns[0]"));
}

TEST_F(GameServers, FailedLoadLeavesNothingBehind) {
  WalkingWorld world(client_, rig_);
  const Pieces whole = PiecesOf(SnapshotOf(client_, "w"), v1::ARCHIVE_KIND_SNAPSHOT);
  const Daemon elsewhere;
  const Client other(elsewhere.address());
  const auto load_after = [&](const auto& change) {
    Pieces pieces = whole;
    change(pieces, *pieces[0].mutable_header());
    absl::Status status = LoadPieces(other, pieces);
    EXPECT_THAT(other.ListWorlds().value(), testing::IsEmpty());
    EXPECT_FALSE(other.GetRig(rig_->id).ok());
    EXPECT_FALSE(other.GetClip(world.nod->id).ok());
    return status;
  };
  using Header = v1::ArchiveHeader;
  EXPECT_THAT(load_after([](Pieces& pieces, Header&) { pieces.pop_back(); }),
              FailsWith(StatusCode::kOutOfRange, "snapshot is truncated"));
  EXPECT_THAT(load_after([](Pieces& pieces, Header&) {
                pieces.end()[-2].mutable_state()->mutable_snapshot()->at(99) ^= 1;
              }),
              FailsWith(StatusCode::kDataLoss, "snapshot is damaged"));
  EXPECT_THAT(load_after([](Pieces&, Header& header) { header.set_format_version(2); }),
              FailsWith(StatusCode::kFailedPrecondition, "newer release"));
  EXPECT_THAT(load_after([](Pieces& pieces, Header&) { pieces[0].Clear(); }),
              IsInvalid("not a Footfall snapshot"));
  EXPECT_THAT(load_after([](Pieces&, Header& header) { header.set_rate_hz(1e6); }),
              IsInvalid("rate_hz"));

  const std::string bytes = BytesOf(whole);
  EXPECT_THAT(LoadBytes(other, bytes.substr(0, bytes.size() - 1)),
              FailsWith(StatusCode::kOutOfRange, "truncated"));
  EXPECT_THAT(LoadBytes(other, bytes + "x"), FailsWith(StatusCode::kDataLoss, "follows its end"));
  EXPECT_THAT(LoadBytes(other, bytes), Succeeds());
  EXPECT_THAT(LoadBytes(other, bytes), FailsWith(StatusCode::kAlreadyExists, "\"copy\" already"));
}

TEST_F(GameServers, FullServerLoadsNothing) {
  WalkingWorld world(client_, rig_);
  const std::string snapshot = SnapshotOf(client_, "w");
  for (const std::string limit : {"--max-worlds", "--max-rigs", "--max-clips"}) {
    const Daemon full({limit, "1"});
    const Client other(full.address());
    const auto biped = other.RegisterRig(LoadModel("biped")->skeleton).value();
    ASSERT_THAT(other.RegisterClip(*biped, Nodding(*biped)), Succeeds());
    ASSERT_THAT(other.CreateWorld("first"), Succeeds());
    EXPECT_THAT(LoadBytes(other, snapshot), FailsWith(StatusCode::kResourceExhausted, limit));
    EXPECT_EQ(other.ListWorlds()->size(), 1);
    EXPECT_FALSE(other.GetRig(rig_->id).ok());
    EXPECT_FALSE(other.GetClip(world.nod->id).ok());
  }
}

TEST_F(GameServers, LoadDoesNotReplaceARigOrAClip) {
  WalkingWorld world(client_, rig_);
  const Pieces whole = PiecesOf(SnapshotOf(client_, "w"), v1::ARCHIVE_KIND_SNAPSHOT);
  Pieces pieces = whole;
  pieces[1].mutable_rig()->mutable_spec()->mutable_gaze()->set_eye_cone_deg(11);
  EXPECT_THAT(LoadPieces(client_, pieces), FailsWith(StatusCode::kAlreadyExists, "another rig"));
  pieces = whole;
  pieces[2].mutable_clip()->mutable_source()->set_name("bow");
  EXPECT_THAT(LoadPieces(client_, pieces), FailsWith(StatusCode::kAlreadyExists, "another clip"));
}

}  // namespace
}  // namespace footfall
