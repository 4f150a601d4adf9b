// Clips, through a live server.
#include <limits>

#include "footfall/v1/rig_service.grpc.pb.h"
#include "proto/wire/call.h"
#include "tests/server/live_server.h"
#include "tests/server/nodding_clip.h"

namespace footfall {
namespace {

using absl::StatusCode;
using testing::IsEmpty;
using testing::SizeIs;

class ServedClips : public LiveServer {
 protected:
  // Every joint has a key for both its rotation and its translation in each frame.
  ClipSource HeldFor(int frames) const {
    ClipSource source{.name = "long"};
    std::vector<float> times_s(frames);
    for (int i = 0; i < frames; ++i) times_s[i] = static_cast<float>(i) / 64;
    for (const Joint& joint : skeleton_.joints) {
      source.tracks.push_back({joint.name, times_s, std::vector(frames, joint.rest_local.rotation),
                               times_s, std::vector(frames, joint.rest_local.translation)});
    }
    return source;
  }

  std::shared_ptr<const Clip> nod_ = client_.RegisterClip(*rig_, Nodding(*rig_)).value();
  int head_ = *FindJoint(skeleton_, rig_->spec.head);
  TickStream stream_ = client_.Drive("w").value();
  TickResult result_;
};

TEST_F(ServedClips, ActionPlaysAndReportsItsMarkerAndItsEnd) {
  const Action nod{.slot = 3, .clip = nod_, .ending = Ending::kHold};
  ASSERT_THAT(
      stream_.Tick({.spawns = {{.id = 1, .rig = rig_}}, .creatures = {{.id = 1, .actions = {nod}}}},
                   result_),
      Succeeds());
  EXPECT_THAT(result_.failures, IsEmpty());
  std::vector<Event> events;
  for (int tick = 0; tick < 120; ++tick) {
    ASSERT_THAT(stream_.Tick({}, result_), Succeeds());
    std::ranges::copy_if(result_.events, std::back_inserter(events),
                         [](const Event& event) { return event.slot == 3; });
  }
  ASSERT_THAT(events, SizeIs(2));
  EXPECT_EQ(events[0].type, EventType::kMarker);
  EXPECT_NEAR(events[0].time_s, 0.51, 1.0 / 60);
  EXPECT_EQ(client_.GetClip(events[0].target).value()->markers.at(events[0].marker).name,
            "halfway");
  EXPECT_EQ(events[1].type, EventType::kActionEnd);
  EXPECT_LT(result_.poses[0].rotation(head_).angularDistance(Nodding(*rig_).tracks[0].rotations[1]),
            0.01);
}

TEST_F(ServedClips, ActionReportsItsRootMotion) {
  const Joint& top = *std::ranges::find(skeleton_.joints, kNoJoint, &Joint::parent);
  const Vec3 start = top.rest_local.translation;
  const ClipSource lunge{.tracks = {{.joint = top.name,
                                     .translation_times_s = {0, 1},
                                     .translations = {start, start + Vec3::UnitZ()}}}};
  const Action action{.clip = client_.RegisterClip(*rig_, lunge).value(), .blend_s = 0};
  ASSERT_THAT(stream_.Tick({.spawns = {{.id = 1, .rig = rig_}},
                            .creatures = {{.id = 1, .actions = {action}}}},
                           result_),
              Succeeds());
  ASSERT_THAT(stream_.Tick({.dt_s = 0.1}, result_), Succeeds());
  ASSERT_THAT(result_.root_motions, SizeIs(1));
  EXPECT_NEAR(result_.root_motions[0].shift_m.z(), 0.1, 1e-3);
}

TEST_F(ServedClips, UnknownOrAnotherRigsClipFailsItsCreatureAlone) {
  const auto unknown = std::make_shared<const Clip>(Clip{.id = 12});
  const auto other_rig = client_.RegisterRig(skeleton_, {.gait = {.stride = 1.5f}}).value();
  ASSERT_THAT(stream_.Tick({.spawns = {{1, rig_}, {2, rig_}, {3, other_rig}},
                            .creatures = {{.id = 1, .base = BaseLayer{.clips = {{unknown}}}},
                                          {.id = 2, .base = BaseLayer{.clips = {{nod_}}}},
                                          {.id = 3, .actions = {{.clip = nod_}}}}},
                           result_),
              Succeeds());
  EXPECT_THAT(result_.poses, SizeIs(3));
  ASSERT_THAT(result_.failures, SizeIs(2));
  EXPECT_THAT(result_.failures[0].status,
              FailsWith(StatusCode::kNotFound, "creatures[0].base.clips[0].clip: no clip 12"));
  EXPECT_THAT(result_.failures[1].status, IsInvalid("creatures[2].actions[0].clip: \"nod\""));
}

TEST_F(ServedClips, SummaryIsItsTenantsAlone) {
  const auto summary = client_.GetClip(nod_->id).value();
  EXPECT_EQ(summary->name, "nod");
  EXPECT_EQ(summary->rig, rig_->id);
  EXPECT_EQ(summary->duration_s, 1);
  const Client walking(server_->address(), {.tenant = "studio"});
  EXPECT_THAT(walking.GetClip(nod_->id), FailsWith(StatusCode::kNotFound, "no clip"));
  EXPECT_THAT(walking.RegisterClip(*rig_, Nodding(*rig_)),
              FailsWith(StatusCode::kNotFound, "no rig"));
}

TEST_F(ServedClips, FaultyClipsAreRefused) {
  ClipSource foreign = Nodding(*rig_);
  foreign.tracks.push_back({.joint = "Wing.L"});
  foreign.tracks.push_back({.joint = "Wing.R"});
  EXPECT_THAT(client_.RegisterClip(*rig_, foreign), IsInvalid(R"(no "Wing.L", "Wing.R")"));

  ClipSource faulty = Nodding(*rig_);
  faulty.tracks[0].rotation_times_s = {1, 0};
  EXPECT_THAT(client_.RegisterClip(*rig_, faulty), IsInvalid("must be sorted"));
  faulty.tracks[0].rotation_times_s = {0};
  EXPECT_THAT(client_.RegisterClip(*rig_, faulty), IsInvalid("tracks[0].rotations: 8 numbers"));
  EXPECT_THAT(client_.RegisterClip(*rig_, Nodding(*rig_, std::numeric_limits<float>::quiet_NaN())),
              IsInvalid("not finite"));
}

TEST_F(ServedClips, UploadThatIsCutShortIsRefused) {
  const auto context = client_.connection()->ForCall().value();
  v1::RigService::Stub stub(client_.connection()->channel());
  v1::RegisterClipResponse response;
  v1::RegisterClipRequest request;
  request.set_rig(rig_->id);
  const auto upload = stub.RegisterClip(context.get(), &response);
  upload->WriteLast(request, {});
  EXPECT_THAT(FromGrpc(upload->Finish()), IsInvalid("last: "));
}

TEST_F(ServedClips, ClipOfTheStatedSizeUploadsAndALargerOneDoesNot) {
  const int frames = kMaxClipKeys / 2 / skeleton_.size();
  const auto clip = client_.RegisterClip(*rig_, HeldFor(frames));
  ASSERT_THAT(clip, Succeeds());
  EXPECT_FLOAT_EQ((*clip)->duration_s, static_cast<float>(frames - 1) / 64);
  EXPECT_THAT(client_.RegisterClip(*rig_, HeldFor(frames + 1)), IsInvalid("2000000 keys"));
}

TEST_F(ServedClips, FullServerTakesOnlyWhatItAlreadyHolds) {
  const auto small = Server::Start({.limits = {.clips = 2, .tenant_mib = 1}}).value();
  const Client client(small->address());
  ASSERT_THAT(client.RegisterRig(skeleton_), Succeeds());
  EXPECT_THAT(client.RegisterClip(*rig_, HeldFor(2000)),
              FailsWith(StatusCode::kResourceExhausted, "1 MiB"));
  for (const float angle_rad : {0.5f, 0.5f, 0.6f}) {
    EXPECT_THAT(client.RegisterClip(*rig_, Nodding(*rig_, angle_rad)), Succeeds());
  }
  EXPECT_THAT(client.RegisterClip(*rig_, Nodding(*rig_, 0.7f)),
              FailsWith(StatusCode::kResourceExhausted, "2 clips"));
  EXPECT_EQ(client.RegisterClip(*rig_, Nodding(*rig_)).value()->id, nod_->id);
}

}  // namespace
}  // namespace footfall
