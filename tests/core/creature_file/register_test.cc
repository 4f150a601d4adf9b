// Creature files, through the SDK and a real footfalld.
#include "client/sdk/internal/connection.h"
#include "core/convention/convert.h"
#include "footfall/v1/rig_service.grpc.pb.h"
#include "proto/wire/call.h"
#include "tests/core/creature_file/sources.h"
#include "tests/operations/operation.h"

namespace footfall {
namespace {

using absl::StatusCode;

class RegisteredCreature : public Operation {
 protected:
  // Sends the pieces as a caller without the SDK would.
  static absl::Status Upload(const Client& client, const std::vector<std::string>& pieces,
                             bool ends, v1::RegisterCreatureResponse& response) {
    const auto context = client.connection()->ForCall().value();
    v1::RigService::Stub stub(client.connection()->channel());
    const auto stream = stub.RegisterCreature(context.get(), &response);
    v1::RegisterCreatureRequest request;
    for (const std::string& piece : pieces) {
      request.set_data(piece);
      request.set_last(ends && &piece == &pieces.back());
      if (!stream->Write(request)) break;
    }
    stream->WritesDone();
    return FromGrpc(stream->Finish());
  }

  // Gives the state hash, once it has craned its neck.
  uint64_t Crane(Driver driver, Convention convention) const {
    const CreatureAssets fox = driver.RegisterCreatureFile(Save("fox", file_)).value();
    EXPECT_EQ(fox.rig->id, local_.rig->id);
    EXPECT_EQ(fox.rig->height, FromCore(convention, *local_.rig).height);
    EXPECT_EQ(fox.rig->doubts, source_.doubts);
    EXPECT_EQ(fox.clips.at(1)->id, local_.clips[1]->id);
    EXPECT_EQ(fox.clips.at(1)->markers.at(0).name, "halfway");

    const Action crane = {.clip = ClipNamed(fox, "crane").value(), .ending = Ending::kHold};
    auto result = TickAndWait(
        driver, {.spawns = {{1, fox.rig}}, .creatures = {{.id = 1, .actions = {crane}}}});
    EXPECT_THAT(result->failures, testing::IsEmpty());
    for (int tick = 0; tick < 20; ++tick) result = TickAndWait(driver, {.dt_s = 0.1});
    const Vec3 craned = FromCore(convention, source_.clips[1]).tracks[0].translations[1];
    const int head = FindJoint(skeleton_, "head").value();
    EXPECT_TRUE(result->poses.at(0).translation(head).isApprox(craned, 0.01f));
    return result->state_hash.value();
  }

  const CreatureSource source_ = NoddingFox();
  const std::string file_ = WriteCreatureFile(source_);
  const CreatureAssets local_ = LoadCreatureFile(file_).value();
};

TEST_F(RegisteredCreature, PlaysTheSameOnAServerAndInProcessInEachConvention) {
  const Client client = Start({});
  const DriverOptions options = Patient({.want_state_hash = true});
  for (const Convention convention : {Convention::kGltf, Convention::kUnreal, Convention::kUnity}) {
    SCOPED_TRACE(NameOf(convention));
    const Client engine = client.WithConvention(convention);
    EXPECT_EQ(Crane(Driver::Connect(engine, NameOf(convention), options).value(), convention),
              Crane(Driver::InProcess(options, {convention}).value(), convention));
  }
}

TEST_F(RegisteredCreature, UploadMayBeCutAnywhereAndAnswersInItsConvention) {
  const Client client = Start({}).WithConvention(Convention::kUnreal);
  v1::RegisterCreatureResponse response;
  EXPECT_THAT(Upload(client, {file_}, /*ends=*/false, response), IsInvalid("last: "));
  EXPECT_THAT(client.GetRig(local_.rig->id), FailsWith(StatusCode::kNotFound, "no rig"));

  ASSERT_THAT(Upload(client, {file_.substr(0, 5), "", file_.substr(5)}, /*ends=*/true, response),
              Succeeds());
  EXPECT_EQ(response.rig().id(), local_.rig->id);
  EXPECT_FLOAT_EQ(response.rig().height(), 100 * local_.rig->height);
  ASSERT_EQ(response.clips_size(), 2);
  EXPECT_EQ(response.clips(1).id(), local_.clips[1]->id);
}

TEST_F(RegisteredCreature, FileLargerThanAMessageUploads) {
  CreatureSource large = source_;
  ClipTrack& track = large.clips[1].tracks[0];
  constexpr int kKeys = 40'000;
  track.rotations.resize(kKeys, track.rotations.back());
  track.translations.resize(kKeys, track.translations.back());
  while (track.rotation_times_s.size() < kKeys) {
    track.rotation_times_s.push_back(track.rotation_times_s.back() + 0.01f);
  }
  track.translation_times_s = track.rotation_times_s;
  const std::string bytes = WriteCreatureFile(large);
  ASSERT_GT(bytes.size(), 1 << 20);
  const CreatureAssets creature = Start({"--max-message-mib", "1"}).RegisterCreature(bytes).value();
  EXPECT_EQ(creature.clips.at(1)->id, LoadCreatureFile(bytes)->clips[1]->id);
}

TEST_F(RegisteredCreature, BadFileIsRefusedAlikeEverywhere) {
  const Client client = Start({});
  Driver driver = Driver::InProcess().value();
  CreatureSource foreign = source_;
  foreign.clips[1].tracks[0].joint = "wing";
  for (const std::string& bad : {std::string(), file_.substr(0, 99), WriteCreatureFile(foreign)}) {
    const absl::Status local = driver.RegisterCreature(bad).status();
    EXPECT_FALSE(local.ok());
    EXPECT_THAT(client.RegisterCreature(bad), FailsWith(local.code(), local.message()));
  }
  EXPECT_THAT(client.GetRig(local_.rig->id), FailsWith(StatusCode::kNotFound, "no rig"));
  EXPECT_THAT(client.RegisterCreature(std::string(kMaxCreatureFileBytes + 1, 'x')),
              IsInvalid("at most 134217728 bytes"));

  EXPECT_THAT(driver.RegisterCreatureFile(Path("none")),
              FailsWith(StatusCode::kNotFound, "none: cannot read"));
  EXPECT_THAT(client.RegisterCreatureFile(Save("model", "glTF")), IsInvalid("model: not a Foot"));
  std::filesystem::resize_file(Path("model"), kMaxCreatureFileBytes + 1);
  EXPECT_THAT(client.RegisterCreatureFile(Path("model")), IsInvalid("the limit is 134217728"));
}

TEST_F(RegisteredCreature, KeepsToTheTenantsLimitsAndLeavesNothingWhenRefused) {
  Client client = Start({"--max-clips", "1"});
  EXPECT_THAT(client.RegisterCreature(file_), FailsWith(StatusCode::kResourceExhausted, "clips"));
  EXPECT_THAT(client.GetRig(local_.rig->id), FailsWith(StatusCode::kNotFound, "no rig"));
  EXPECT_THAT(Start({"--max-joints", "8"}).RegisterCreature(file_), IsInvalid("--max-joints"));

  client = Start({"--max-clips", "2", "--max-rigs", "1", "--max-tenant-mib", "1"});
  EXPECT_THAT(client.RegisterCreature(WriteCreatureFile(WithLongClips(source_, 1000))),
              FailsWith(StatusCode::kResourceExhausted, "1 MiB"));
  for (int again = 0; again < 30; ++again) ASSERT_THAT(client.RegisterCreature(file_), Succeeds());
}

TEST_F(RegisteredCreature, EditedFileCannotReplaceARig) {
  const Client client = Start({});
  ASSERT_THAT(client.RegisterCreature(file_), Succeeds());
  CreatureSource edited = source_;
  edited.spec.hitboxes[0].radius = 9;
  const CreatureAssets other = client.RegisterCreature(WriteCreatureFile(edited)).value();
  EXPECT_NE(other.rig->id, local_.rig->id);
  EXPECT_NE(other.clips.at(0)->id, local_.clips[0]->id);
  EXPECT_EQ(client.GetRig(local_.rig->id).value()->spec.hitboxes.at(0).radius, 0.25f);
}

TEST_F(RegisteredCreature, OutlastsAKilledServer) {
  const CreatureAssets duck = StartWithStore().RegisterCreatureFile(kStoredCreature).value();
  const Client client = StartWithStore();
  EXPECT_EQ(client.GetRig(duck.rig->id).value()->hitboxes.size(), duck.rig->hitboxes.size());
  EXPECT_EQ(client.GetClip(duck.clips.at(0)->id).value()->speed, duck.clips[0]->speed);
  EXPECT_THAT(client.RegisterCreatureFile(kStoredCreature), Succeeds());
}

}  // namespace
}  // namespace footfall
