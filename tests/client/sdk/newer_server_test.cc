// What the SDK makes of values that a later release has added.
#include "client/assets/model.h"
#include "client/sdk/internal/frame_reader.h"
#include "client/sdk/internal/result_reader.h"
#include "proto/wire/rig.h"
#include "tests/support/matchers.h"

namespace footfall {
namespace {

constexpr char kNewerEvents[] = R"(
    events {type: 99 creature: 1}
    events {type: EVENT_TYPE_GAZE creature: 2 reason: 99 target: 7 position_m {x: 3}}
    events {type: EVENT_TYPE_PLANT creature: 3})";

void ExpectKnownEvents(const std::vector<Event>& events) {
  ASSERT_EQ(events.size(), 2);
  EXPECT_EQ(events[0].type, EventType::kGaze);
  EXPECT_EQ(events[0].reason, GazeReason::kIdle);
  EXPECT_EQ(events[0].target, 0);
  EXPECT_EQ(events[0].position_m.x(), 3);
  EXPECT_EQ(events[1].creature, 3);
}

TEST(NewerServer, ResultKeepsWhatIsKnown) {
  ResultReader reader([](uint64_t id) { return std::make_shared<const Rig>(Rig{.id = id}); });
  const auto outputs = FromText<v1::TickOutputs>(
      absl::StrCat("poses {id: 1 gait: 99} failures {creature: 4 code: 99}", kNewerEvents));
  TickResult result;
  ASSERT_THAT(reader.Read(outputs, result), Succeeds());
  ExpectKnownEvents(result.events);
  EXPECT_EQ(result.poses.at(0).gait, Gait::kAuto);
  EXPECT_EQ(result.failures.at(0).status.code(), absl::StatusCode::kUnknown);
}

TEST(NewerServer, FrameKeepsWhatIsKnown) {
  FrameReader reader;
  v1::WatchResponse rig;
  ToProto(BuildRig(LoadModel("biped")->skeleton, {}).value(), *rig.mutable_rig());
  rig.mutable_rig()->mutable_spec()->mutable_legs(0)->set_foot_kind(static_cast<v1::FootKind>(99));
  ASSERT_THAT(reader.Add(rig), Succeeds());
  // The first has a shape that parses as an unknown field.
  for (const char* update : {"ground {chunk {part {}}}",
                             "ground {chunk {part {heightfield {columns: 2}}} last: true}"}) {
    ASSERT_THAT(reader.Add(FromText<v1::WatchResponse>(update)), Succeeds());
  }

  auto frame = FromText<v1::Frame>("overlays {creature: 1 contacts {gait: 99}}");
  const auto outputs = FromText<v1::TickOutputs>(kNewerEvents);
  for (const v1::Event& event : outputs.events()) *frame.add_events()->mutable_event() = event;
  const WatchedScene scene = reader.Decode(frame).value();
  ExpectKnownEvents(scene.events);
  EXPECT_EQ(scene.overlays.at(0).gait, Gait::kAuto);
  EXPECT_EQ(scene.ground->size(), 1);
}

}  // namespace
}  // namespace footfall
