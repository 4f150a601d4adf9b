// Every status code that the protos list.
#include "footfall/v1/world_service.grpc.pb.h"
#include "proto/wire/call.h"
#include "proto/wire/ground.h"
#include "tests/server/live_server.h"

namespace footfall {
namespace {

using absl::StatusCode;
using WorldStub = v1::WorldService::Stub;

class StatusCodes : public LiveServer {
 protected:
  absl::Status DriveOnce(const std::string& world, const TickStreamOptions& options,
                         double dt_s = 0.02) {
    TickResult result;
    return client_.Drive(world, options)->Tick({.dt_s = dt_s}, result);
  }

  absl::Status Upload(const std::string& request) {
    const auto context = client_.connection()->ForCall("w").value();
    WorldStub stub(client_.connection()->channel());
    v1::UploadGroundResponse response;
    const auto stream = stub.UploadGround(context.get(), &response);
    stream->WriteLast(FromText<v1::UploadGroundRequest>(request), {});
    return FromGrpc(stream->Finish());
  }

  bool HasGround() { return client_.ListWorlds()->front().has_ground; }
};

TEST_F(StatusCodes, RegisterRig) {
  EXPECT_THAT(client_.RegisterRig({}), IsInvalid("joints"));
  EXPECT_THAT(client_.RegisterRig(skeleton_, {.head = "haed"}),
              IsInvalid(R"(did you mean "head")"));
  EXPECT_THAT(client_.RegisterRig(skeleton_, {.head = std::string(100'000, 'x')}),
              IsInvalid("head"));

  for (float stride : {1.1f, 1.2f}) {
    EXPECT_THAT(client_.RegisterRig(skeleton_, {.gait = {.stride = stride}}), Succeeds());
  }
  EXPECT_THAT(client_.RegisterRig(skeleton_, {.gait = {.stride = 1.3f}}),
              FailsWith(StatusCode::kResourceExhausted, "3 rigs"));
  EXPECT_EQ(client_.RegisterRig(skeleton_).value()->id, rig_->id);
}

TEST_F(StatusCodes, GetRig) {
  EXPECT_EQ(client_.GetRig(rig_->id).value()->spec.head, rig_->spec.head);
  EXPECT_THAT(client_.GetRig(12), FailsWith(StatusCode::kNotFound, "no rig 12"));
}

TEST_F(StatusCodes, ListControls) {
  const ControlList list = client_.ListControls(rig_->id).value();
  EXPECT_TRUE(
      std::ranges::equal(list.controls, rig_->controls, {}, &Control::name, &Control::name));
  EXPECT_TRUE(
      std::ranges::equal(list.channels, rig_->channels, {}, &Channel::name, &Channel::name));
  EXPECT_THAT(client_.ListControls(12), FailsWith(StatusCode::kNotFound, "no rig 12"));
  EXPECT_THAT(Client(server_->address(), {.tenant = "other"}).ListControls(rig_->id),
              FailsWith(StatusCode::kNotFound, "no rig"));
}

TEST_F(StatusCodes, CreateAndDestroyWorld) {
  EXPECT_THAT(client_.CreateWorld("w"), FailsWith(StatusCode::kAlreadyExists, "\"w\""));
  EXPECT_THAT(client_.CreateWorld("b"), Succeeds());
  EXPECT_THAT(client_.CreateWorld("a"), Succeeds());
  EXPECT_THAT(client_.CreateWorld("c"), FailsWith(StatusCode::kResourceExhausted, "3 worlds"));
  EXPECT_THAT(client_.DestroyWorld("c"), FailsWith(StatusCode::kNotFound, "no world \"c\""));
  EXPECT_THAT(client_.DestroyWorld("b"), Succeeds());
  EXPECT_THAT(client_.CreateWorld("c"), Succeeds());
  std::string names;
  const std::vector<WorldInfo> worlds = client_.ListWorlds().value();
  for (const WorldInfo& world : worlds) names += world.name;
  EXPECT_EQ(names, "acw");
}

TEST_F(StatusCodes, MissingOrMalformedHeader) {
  EXPECT_THAT(Call(&WorldStub::Tick, std::nullopt, ""), IsInvalid("header footfall-world"));
  EXPECT_THAT(client_.CreateWorld("two\nlines"), IsInvalid("header footfall-world"));

  WorldStub stub(client_.connection()->channel());
  const auto list_as = [&](const std::vector<std::string>& tenants) {
    grpc::ClientContext context;
    for (const std::string& tenant : tenants) context.AddMetadata(kTenantHeader, tenant);
    v1::ListWorldsResponse response;
    return FromGrpc(stub.ListWorlds(&context, {}, &response));
  };
  EXPECT_THAT(list_as({"two words"}), IsInvalid("header footfall-tenant"));
  EXPECT_THAT(list_as({"a", "b"}), IsInvalid("more than once"));
}

TEST_F(StatusCodes, UploadGround) {
  const GroundPart flat = Heightfield{.columns = 2, .rows = 2, .heights_m = {0, 0, 0, 0}};
  const std::vector<GroundPart> second_is_short = {flat, Heightfield{.columns = 2, .rows = 2}};
  EXPECT_THAT(client_.UploadGround("x", {&flat, 1}), FailsWith(StatusCode::kNotFound, "\"x\""));
  EXPECT_THAT(client_.UploadGround("w", second_is_short),
              IsInvalid("parts[1].heightfield.heights_m"));
  EXPECT_THAT(client_.UploadGround("w", std::vector(kMaxGroundParts + 1, flat)),
              FailsWith(StatusCode::kResourceExhausted, "256 parts"));
  EXPECT_FALSE(HasGround());

  EXPECT_THAT(client_.UploadGround("w", {&flat, 1}), Succeeds());
  EXPECT_THAT(Upload("chunk {} last: true"), IsInvalid("chunks[0].part"));
  EXPECT_THAT(Upload(""), IsInvalid("last"));
  EXPECT_TRUE(HasGround());
  EXPECT_THAT(client_.UploadGround("w", {}), Succeeds());
  EXPECT_FALSE(HasGround());
}

TEST_F(StatusCodes, Tick) {
  const auto tick = [&](const std::string& world, const std::string& inputs) {
    return Call(&WorldStub::Tick, world, "inputs {" + inputs + "}");
  };
  EXPECT_EQ(tick("w", "dt_s: 0.02 epoch: 2").value().outputs().tick(), 1);
  EXPECT_THAT(tick("w", "dt_s: nan epoch: 2"), IsInvalid("dt_s"));
  EXPECT_THAT(tick("x", "dt_s: 0.02"), FailsWith(StatusCode::kNotFound, "\"x\""));
  EXPECT_THAT(tick("w", "dt_s: 0.03 epoch: 2 tick: 1"),
              FailsWith(StatusCode::kAlreadyExists, "tick"));
  EXPECT_THAT(tick("w", "dt_s: 0.02 epoch: 2 tick: 3"), FailsWith(StatusCode::kOutOfRange, "tick"));
  EXPECT_THAT(tick("w", "dt_s: 0.02 epoch: 1"), FailsWith(StatusCode::kAborted, "epoch"));
  EXPECT_EQ(tick("w", "dt_s: 0.02 epoch: 2").value().outputs().tick(), 2);
}

TEST_F(StatusCodes, ListWorldsGoesOnPastAWorldThatHasGone) {
  const auto list = [&](const std::string& request) {
    return Call(&WorldStub::ListWorlds, std::nullopt, request);
  };
  ASSERT_THAT(client_.CreateWorld("a", {.history_s = 3}), Succeeds());
  ASSERT_THAT(client_.CreateWorld("b"), Succeeds());
  const v1::ListWorldsResponse first = list("page_size: 2").value();
  ASSERT_EQ(first.worlds_size(), 2);
  EXPECT_EQ(first.worlds(0).history_s(), 3);

  ASSERT_THAT(client_.DestroyWorld("b"), Succeeds());
  const auto last = list("page_size: 1 page_token: '" + first.next_page_token() + "'").value();
  ASSERT_EQ(last.worlds_size(), 1);
  EXPECT_EQ(last.worlds(0).name(), "w");
  EXPECT_EQ(last.next_page_token(), "");
  EXPECT_THAT(list("page_token: '?'"), IsInvalid("page_token"));
}

TEST(ManyWorlds, TheSdkListsEveryPage) {
  const auto server = Server::Start({}).value();
  const Client client(server->address());
  for (int i = 0; i < 1001; ++i) ASSERT_THAT(client.CreateWorld(std::to_string(i)), Succeeds());
  EXPECT_EQ(client.ListWorlds().value().size(), 1001);
}

TEST_F(StatusCodes, ClaimWorld) {
  EXPECT_EQ(client_.ClaimWorld("w")->epoch, 1);
  EXPECT_THAT(client_.ClaimWorld("x"), FailsWith(StatusCode::kNotFound, "\"x\""));
  EXPECT_THAT(client_.CreateWorld("h", {.rate_hz = 30, .history_s = 11}), IsInvalid("history_s"));
  ASSERT_THAT(client_.CreateWorld("h", {.rate_hz = 30}), Succeeds());
  EXPECT_THAT(client_.ClaimWorld("h"), FailsWith(StatusCode::kFailedPrecondition, "hosted"));
}

TEST_F(StatusCodes, Drive) {
  EXPECT_THAT(DriveOnce("w", {.epoch = 2}), Succeeds());
  EXPECT_THAT(DriveOnce("w", {.first_tick = 2, .epoch = 2}, -1), IsInvalid("dt_s"));
  EXPECT_THAT(DriveOnce("x", {}), FailsWith(StatusCode::kNotFound, "\"x\""));
  EXPECT_THAT(DriveOnce("w", {.epoch = 2}, 0.5), FailsWith(StatusCode::kAlreadyExists, "tick"));
  EXPECT_THAT(DriveOnce("w", {.first_tick = 3, .epoch = 2}),
              FailsWith(StatusCode::kOutOfRange, "tick"));
  EXPECT_THAT(DriveOnce("w", {.first_tick = 2}), FailsWith(StatusCode::kAborted, "epoch"));
  EXPECT_THAT(DriveOnce("w", {.first_tick = 2, .epoch = 3}), Succeeds());
}

TEST_F(StatusCodes, StreamOfADestroyedWorldDoesNotReachItsNamesake) {
  TickStream stream = client_.Drive("w").value();
  TickResult result;
  ASSERT_THAT(stream.Tick({}, result), Succeeds());
  ASSERT_THAT(client_.DestroyWorld("w"), Succeeds());
  ASSERT_THAT(client_.CreateWorld("w"), Succeeds());
  EXPECT_THAT(stream.Tick({}, result), FailsWith(StatusCode::kNotFound, "destroyed"));
  EXPECT_THAT(stream.Tick({}, result), FailsWith(StatusCode::kNotFound, "destroyed"));
  EXPECT_EQ(client_.ListWorlds()->front().tick, 0);
}

}  // namespace
}  // namespace footfall
