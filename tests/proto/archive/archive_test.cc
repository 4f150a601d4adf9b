#include <fstream>

#include "client/assets/creatures/creatures.h"
#include "tests/proto/archive/walking_session.h"

namespace footfall {
namespace {

using absl::StatusCode;

absl::Status FramesOf(const std::string& bytes) {
  std::istringstream in(bytes);
  return CheckFrames(in, v1::ARCHIVE_KIND_RECORDING);
}

Pieces ShortRecording() {
  WalkingSession walking;
  walking.Record(1, walking.SpawnOf(2));
  walking.Record(39);
  return walking.Finish();
}

void ExpectSameBits(const Pieces& pieces, const Session& original) {
  const absl::StatusOr<Replayed> replayed = ReplayAll(BytesOf(pieces));
  ASSERT_THAT(replayed, Succeeds());
  EXPECT_TRUE(replayed->compared);
  EXPECT_FALSE(replayed->mismatch);
  EXPECT_EQ(replayed->session.world().StateHash(), original.world().StateHash());
}

TEST(Archive, EveryBuiltinCreatureReplaysFromMidStride) {
  for (const std::string_view name : BuiltinModelNames()) {
    SCOPED_TRACE(name);
    WalkingSession walking{std::string(name)};
    walking.Record(20);
    walking.session.SetGround(WalkingSession::Ramp(0.15f));
    walking.Record(20);
    walking.session.SetGround(nullptr);
    walking.Record(20);
    ExpectSameBits(walking.Finish(), walking.session);
  }
}

TEST(Archive, RigsAndClipsKeepTheIdsThatTheyHad) {
  WalkingSession walking("quadruped", 77);
  walking.Record(1, walking.SpawnOf(2) + "creatures {id: 2 actions {clip: 77}}");
  EXPECT_THAT(walking.session.outputs().failures, testing::IsEmpty());
  walking.Record(10);
  ExpectSameBits(walking.Finish(), walking.session);
}

TEST(Archive, ReplayTakesTheRecordedAnswersAndNotTheGrounds) {
  WalkingSession walking;
  walking.Record(60);
  Pieces pieces = walking.Finish();
  std::erase_if(pieces, [](const v1::ArchivePiece& piece) { return piece.has_ground(); });
  ExpectSameBits(pieces, walking.session);

  for (v1::ArchivePiece& piece : pieces) {
    if (piece.has_tick()) piece.mutable_tick()->clear_hosted_answers();
  }
  EXPECT_TRUE(ReplayAll(BytesOf(pieces))->mismatch);
}

TEST(Archive, SnapshotAtAnyTickGoesOnToTheSameBits) {
  WalkingSession walking;
  size_t answers_in_flight = 0;
  for (int tick = 0; tick < 30; ++tick) {
    Session loaded;
    const World& world = walking.session.world();
    ASSERT_THAT(loaded.Load(walking.session.Save(), world.rigs(), world.clips()), Succeeds());
    answers_in_flight += loaded.hosted_answers().size();
    ASSERT_EQ(loaded.outputs().poses.size(), 1);
    EXPECT_EQ(loaded.outputs().tick, world.tick());

    const auto nothing = [](uint64_t /*id*/) { return absl::NotFoundError(""); };
    ASSERT_THAT(loaded.Tick(WalkingSession::Request(""), nothing, nothing), Succeeds());
    walking.Record(1);
    EXPECT_EQ(loaded.world().StateHash(), world.StateHash());
  }
  EXPECT_GT(answers_in_flight, 0);
}

TEST(Archive, MismatchNamesWhatFirstDiffers) {
  const auto mismatch_with = [pieces = ShortRecording()](const std::string& inputs) {
    Pieces changed = pieces;
    TickIn(changed, 50).mutable_inputs()->MergeFrom(FromText<v1::TickInputs>(inputs));
    return ReplayAll(BytesOf(changed))->mismatch;
  };
  EXPECT_THAT(mismatch_with("creatures {id: 2 style {lift: 2}}"), IsMismatchAt(50, 2));
  EXPECT_THAT(mismatch_with("despawns: 1"), IsMismatchAt(50, 1));
  EXPECT_THAT(mismatch_with("despawns: 2"), IsMismatchAt(50, 2));
  EXPECT_THAT(mismatch_with("platforms {id: 9}"), IsMismatchAt(50, 0));
}

TEST(Archive, AnotherSimulationPlaysWithoutComparing) {
  Pieces pieces = ShortRecording();
  pieces[0].mutable_header()->set_simulation_version(kSimulationVersion + 1);
  TickIn(pieces, 50).set_world_hash(0);
  const Replayed replayed = ReplayAll(BytesOf(pieces)).value();
  EXPECT_FALSE(replayed.compared);
  EXPECT_FALSE(replayed.mismatch);
  EXPECT_EQ(replayed.session.world().tick(), 70);
}

TEST(Archive, LargeTickTravelsInFragments) {
  WalkingSession walking;
  walking.Record(1);
  v1::TickInputs large = WalkingSession::Request("creatures {id: 9}");
  large.mutable_creatures(0)->mutable_pose()->Resize(2'000'000, 1);
  walking.Record(large);
  Pieces pieces = walking.Finish();
  for (const v1::ArchivePiece& piece : pieces) EXPECT_LT(piece.ByteSizeLong(), kMaxPieceBytes);
  ExpectSameBits(pieces, walking.session);

  pieces.erase(pieces.end() - 2);  // As when the connection is cut, and the recorder adds the end.
  EXPECT_EQ(ReplayAll(BytesOf(pieces))->session.world().tick(), 31);
}

TEST(Archive, EndlessFragmentsAreRefused) {
  v1::ArchivePiece fragment;
  fragment.mutable_fragment()->mutable_data()->resize(kFragmentBytes);
  EXPECT_THAT(TakePiece(v1::ARCHIVE_KIND_RECORDING, [&] { return fragment; }),
              FailsWith(StatusCode::kResourceExhausted, "64 MiB"));
}

TEST(Archive, AnyCutIsTruncationAndAnyChangeIsDamage) {
  const Pieces all = ShortRecording();
  const std::string bytes = BytesOf({all.front(), all.end()[-3], all.end()[-2], all.back()});
  ASSERT_THAT(FramesOf(bytes), Succeeds());
  for (size_t i = 1; i < bytes.size(); ++i) {
    EXPECT_THAT(FramesOf(bytes.substr(0, i)), FailsWith(StatusCode::kOutOfRange, "truncated")) << i;
  }
  for (size_t i = sizeof "FOOTFALL" - 1; i < bytes.size(); ++i) {
    std::string changed = bytes;
    changed[i] ^= 4;
    EXPECT_THAT(FramesOf(changed), FailsWith(StatusCode::kDataLoss, "damaged")) << i;
  }
  EXPECT_THAT(FramesOf(bytes + bytes), FailsWith(StatusCode::kDataLoss, "follows its end"));
}

TEST(Archive, OtherFilesAreToldApart) {
  EXPECT_THAT(FramesOf(""), IsInvalid("not a Footfall recording"));
  EXPECT_THAT(FramesOf("time,x,y,z,yaw\n"), IsInvalid("not a Footfall recording"));
  Pieces pieces = ShortRecording();
  pieces[0].mutable_header()->set_kind(v1::ARCHIVE_KIND_SNAPSHOT);
  EXPECT_THAT(FramesOf(BytesOf(pieces)), IsInvalid("a snapshot, not a recording"));
  pieces[0].mutable_header()->set_format_version(kArchiveFormat + 1);
  EXPECT_THAT(FramesOf(BytesOf(pieces)), FailsWith(StatusCode::kFailedPrecondition, "newer"));
}

TEST(Archive, MissingOrRepeatedPiecesAreDamage) {
  const Pieces whole = ShortRecording();
  const auto without = [&](v1::ArchivePiece::ContentCase content) {
    Pieces pieces = whole;
    pieces.erase(std::ranges::find(pieces, content, &v1::ArchivePiece::content_case));
    return ReplayAll(BytesOf(pieces)).status();
  };
  const auto is_damage = [](const char* how) { return FailsWith(StatusCode::kDataLoss, how); };
  EXPECT_THAT(without(v1::ArchivePiece::kRig), is_damage("no rig"));
  EXPECT_THAT(without(v1::ArchivePiece::kClip), is_damage("needs the clip"));
  EXPECT_THAT(without(v1::ArchivePiece::kState), is_damage("state is missing"));
  EXPECT_THAT(without(v1::ArchivePiece::kTick), is_damage("32 skips ahead"));

  Pieces pieces = whole;
  TickIn(pieces, 40).clear_creature_hashes();
  EXPECT_THAT(ReplayAll(BytesOf(pieces)), is_damage("tick 40: creature_hashes"));
  pieces.insert(pieces.begin() + 1, whole[1]);
  EXPECT_THAT(ReplayAll(BytesOf(pieces)), is_damage("given twice"));
}

// Whatever the simulation has become, the duck goes on up the ramp at about its speed.
void ExpectDuckOnTheRampAtTick90(const Session& session) {
  ASSERT_EQ(session.world().tick(), 90);
  const Point& root_m = session.outputs().poses.at(0).root.position_m;
  EXPECT_NEAR(root_m.z(), 0.8, 0.25);
  EXPECT_NEAR(root_m.y(), 0.1 * root_m.z(), 0.03);
  EXPECT_EQ(session.world().clips().size(), 1);
}

void WriteDuckRecording(const std::string& path) {
  WalkingSession walking("duck");
  walking.Record(1, walking.SpawnOf(2));
  walking.Record(59);
  ASSERT_TRUE(std::ofstream(path, std::ios::binary) << BytesOf(walking.Finish()));
}

absl::StatusOr<Replayed> ReplayFile(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return ReplayAll(bytes.str());
}

constexpr char kRecordingOfThisSimulation[] =
    FOOTFALL_SOURCE_DIR "/tests/proto/archive/current.recording";

// A new format gets files of its own from this. Those that are checked in never change.
TEST(Archive, DISABLED_WriteTheArchivesOfThisFormat) {
  WriteDuckRecording(kStoredRecording);
  ASSERT_TRUE(std::ofstream(kStoredSnapshot, std::ios::binary)
              << BytesOf(WalkingSession("duck", 0, v1::ARCHIVE_KIND_SNAPSHOT).Finish()));
}

TEST(Archive, DISABLED_WriteTheRecordingOfThisSimulation) {
  WriteDuckRecording(kRecordingOfThisSimulation);
}

TEST(Archive, BitsChangeOnlyWithTheSimulationsVersion) {
  const absl::StatusOr<Replayed> replayed = ReplayFile(kRecordingOfThisSimulation);
  ASSERT_THAT(replayed, Succeeds());
  EXPECT_TRUE(replayed->compared) << "run DISABLED_WriteTheRecordingOfThisSimulation";
  EXPECT_FALSE(replayed->mismatch) << "the bits have changed, so raise kSimulationVersion";
}

TEST(Archive, StoredRecordingStillPlays) {
  const absl::StatusOr<Replayed> replayed = ReplayFile(kStoredRecording);
  ASSERT_THAT(replayed, Succeeds());
  EXPECT_EQ(replayed->compared, kSimulationVersion == 1) << "version 1 made this recording";
  EXPECT_FALSE(replayed->mismatch);
  EXPECT_EQ(replayed->session.world().creature_count(), 2);
  ExpectDuckOnTheRampAtTick90(replayed->session);
}

TEST(Archive, StoredSnapshotStillOpens) {
  std::ifstream file(kStoredSnapshot, std::ios::binary);
  Unpacker archive(v1::ARCHIVE_KIND_SNAPSHOT, FramesFrom(file, v1::ARCHIVE_KIND_SNAPSHOT));
  absl::StatusOr<Session> session = archive.Open();
  ASSERT_THAT(session, Succeeds());
  EXPECT_FALSE(archive.NextTick(*session).value());
  const auto nothing = [](uint64_t /*id*/) { return absl::NotFoundError(""); };
  for (int tick = 0; tick < 60; ++tick) {
    ASSERT_THAT(session->Tick(WalkingSession::Request(""), nothing, nothing), Succeeds());
  }
  ExpectDuckOnTheRampAtTick90(*session);
}

}  // namespace
}  // namespace footfall
