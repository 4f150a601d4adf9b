#include "proto/session/session.h"

#include "client/assets/model.h"
#include "proto/wire/outputs.h"
#include "tests/proto/wire/test_clips.h"
#include "tests/support/matchers.h"

namespace footfall {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

constexpr int kWalkTicks = 180;
constexpr double kRampSlope = 0.2;

// It rises along +Z, and has the surface tag 5.
std::shared_ptr<const HostedGround> Ramp() {
  return BuildHostedGround(FromText<v1::Ground>(R"(
           parts {heightfield {origin_m {x: -10 z: -10} cell_m: 20 columns: 2 rows: 2
                               heights_m: [-2, -2, 2, 2] surfaces: [5, 5, 5, 5]}})"))
      .value();
}

class Caller {
 public:
  absl::Status Tick(const v1::TickInputs& request) {
    const auto find_rig = [this](uint64_t id) -> absl::StatusOr<std::shared_ptr<const Rig>> {
      if (id != 1) return absl::NotFoundError("no such rig");
      return rig_;
    };
    absl::Status status = session.Tick(request, find_rig, FindTestClip);
    if (status.ok()) reply = *session.Reply(request);
    return status;
  }
  absl::Status Tick(const std::string& text) {
    return Tick(FromText<v1::TickInputs>("dt_s: 0.02 " + text));
  }

  // One tick of a walk up the ramp. With `own_ground`, it answers the last reply's probes.
  void Climb(const Ground* own_ground) {
    auto request = FromText<v1::TickInputs>("dt_s: 0.02 want_state_hash: true creatures {id: 1}");
    if (reply.tick() == 0) *request.add_spawns() = FromText<v1::Spawn>("id: 1 rig: 1");
    const double z_m = 0.8 * reply.time_s();
    ToProto(Root{.position_m = {0, kRampSlope * z_m, z_m}},
            *request.mutable_creatures(0)->mutable_root());
    for (const v1::Probe& probe : reply.probes()) {
      ASSERT_NE(own_ground, nullptr);
      ToProto(own_ground->Cast(FromProto(probe)), *request.add_samples());
    }
    ASSERT_THAT(Tick(request), Succeeds());
    ASSERT_THAT(reply.failures(), IsEmpty());
  }

  Session session;
  v1::TickOutputs reply;

 private:
  std::shared_ptr<const Rig> rig_ =
      std::make_shared<const Rig>(BuildRig(LoadModel("quadruped")->skeleton, {}).value());
};

TEST(Session, ReplyCarriesWhatWasAskedFor) {
  Caller caller;
  ASSERT_THAT(caller.Tick("spawns {id: 4 rig: 1}"), Succeeds());
  EXPECT_EQ(caller.reply.tick(), 1);
  EXPECT_DOUBLE_EQ(caller.reply.time_s(), 0.02);
  ASSERT_THAT(caller.reply.poses(), SizeIs(1));
  EXPECT_THAT(caller.reply.poses(0).joints(), SizeIs(32 * kFloatsPerJoint));
  EXPECT_FALSE(caller.reply.has_state_hash());

  ASSERT_THAT(caller.Tick("pose_format: POSE_FORMAT_NONE want_state_hash: true"), Succeeds());
  ASSERT_THAT(caller.reply.poses(), SizeIs(1));
  EXPECT_THAT(caller.reply.poses(0).joints(), IsEmpty());
  EXPECT_EQ(caller.reply.state_hash(), caller.session.world().StateHash());
}

TEST(Session, HostedGroundCarriesTheFeet) {
  Caller caller;
  caller.session.SetGround(Ramp());
  int plants = 0;
  for (int tick = 0; tick < kWalkTicks; ++tick) {
    caller.Climb(nullptr);
    for (const v1::Event& event : caller.reply.events()) {
      if (event.type() != v1::EVENT_TYPE_PLANT) continue;
      ++plants;
      EXPECT_NEAR(event.position_m().y(), kRampSlope * event.position_m().z(), 0.002);
      EXPECT_EQ(event.surface(), 5);
    }
  }
  EXPECT_GT(plants, 8);
}

TEST(Session, HostedGroundGivesTheBitsOfAPromptCaller) {
  const std::shared_ptr<const HostedGround> ramp = Ramp();
  Caller hosting;
  Caller answering;
  hosting.session.SetGround(ramp);
  for (int tick = 0; tick < kWalkTicks; ++tick) {
    hosting.Climb(nullptr);
    answering.Climb(ramp->solid.get());
    ASSERT_EQ(hosting.reply.state_hash(), answering.reply.state_hash()) << tick;
  }
}

TEST(Session, RefusedTickChangesNothing) {
  Caller steady;
  Caller clumsy;
  for (Caller* caller : {&steady, &clumsy}) caller->session.SetGround(Ramp());
  for (int tick = 0; tick < kWalkTicks; ++tick) {
    steady.Climb(nullptr);
    clumsy.Climb(nullptr);
    ASSERT_THAT(clumsy.Tick(FromText<v1::TickInputs>("dt_s: nan epoch: 9 despawns: 1")),
                IsInvalid("dt_s"));
    ASSERT_THAT(clumsy.Tick("pose_format: 99"), IsInvalid("pose_format"));
  }
  EXPECT_THAT(clumsy.reply, EqualsProto(steady.reply));
}

TEST(Session, TicksApplyInOrderAndOnce) {
  Caller caller;
  EXPECT_THAT(caller.Tick("tick: 2"), FailsWith(absl::StatusCode::kOutOfRange, "the next is 1"));
  EXPECT_THAT(caller.Tick("tick: 1"), Succeeds());
  EXPECT_THAT(caller.Tick("tick: 1"), FailsWith(absl::StatusCode::kAlreadyExists, "the next is 2"));
  EXPECT_THAT(caller.Tick(""), Succeeds());
  EXPECT_EQ(caller.reply.tick(), 2);
}

TEST(Session, HigherEpochFencesTheOldWriter) {
  Caller caller;
  EXPECT_THAT(caller.Tick("epoch: 1"), Succeeds());
  EXPECT_THAT(caller.Tick("epoch: 2"), Succeeds());
  EXPECT_THAT(caller.Tick("epoch: 1"), FailsWith(absl::StatusCode::kAborted, "epoch: 1 is stale"));
  EXPECT_EQ(caller.session.world().tick(), 2);
}

TEST(Session, EachBadItemFailsOnceUnderTheCallersIndex) {
  Caller caller;
  ASSERT_THAT(caller.Tick("spawns {id: 1 rig: 9} spawns {id: 2 rig: 1 scale: nan} "
                          "spawns {id: 3 rig: 1} creatures {id: 3 style {gait: 99}} "
                          "samples {creature: 3}"),
              Succeeds());
  std::vector<absl::Status> failures;
  for (const v1::Failure& failure : caller.reply.failures()) {
    failures.push_back(FromProto(failure).status);
  }
  EXPECT_THAT(failures, testing::UnorderedElementsAre(
                            FailsWith(absl::StatusCode::kNotFound, "spawns[0].rig"),
                            IsInvalid("spawns[1].scale"), IsInvalid("creatures[0].style.gait"),
                            IsInvalid("samples[0].contact")));
  ASSERT_THAT(caller.reply.poses(), SizeIs(1));
  EXPECT_EQ(caller.reply.poses(0).id(), 3);
}

TEST(Session, CreatureMayLeaveWithHostedAnswersOnTheirWay) {
  Caller caller;
  caller.session.SetGround(Ramp());
  for (int tick = 0; tick < kWalkTicks && caller.session.outputs().probes.empty(); ++tick) {
    caller.Climb(nullptr);
  }
  ASSERT_THAT(caller.session.outputs().probes, testing::Not(IsEmpty()));
  ASSERT_THAT(caller.Tick("despawns: 1"), Succeeds());
  EXPECT_THAT(caller.reply.failures(), IsEmpty());
}

}  // namespace
}  // namespace footfall
