#include "core/convention/convert.h"
#include "footfall/v1/ground.pb.h"
#include "footfall/v1/tick.pb.h"
#include "google/protobuf/util/message_differencer.h"
#include "proto/wire/controls.h"
#include "proto/wire/ground.h"
#include "proto/wire/hits.h"
#include "proto/wire/inputs.h"
#include "proto/wire/outputs.h"
#include "proto/wire/overlay.h"
#include "tests/support/matchers.h"

namespace footfall {
namespace {

namespace pb = google::protobuf;

// Gives every field a value, and every list one item.
void FillEveryField(pb::Message& message) {
  const pb::Reflection& fields = *message.GetReflection();
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const pb::FieldDescriptor* field = message.GetDescriptor()->field(i);
    if (field->message_type() != nullptr) {
      FillEveryField(field->is_repeated() ? *fields.AddMessage(&message, field)
                                          : *fields.MutableMessage(&message, field));
    } else {
      const bool is_text = field->cpp_type() == pb::FieldDescriptor::CPPTYPE_STRING;
      const bool is_float = field->cpp_type() == pb::FieldDescriptor::CPPTYPE_FLOAT;
      const std::string value = is_text ? "'a'" : std::to_string(is_float ? i + 1 : 1);
      ASSERT_TRUE(pb::TextFormat::ParseFieldValueFromString(value, field, &message));
    }
  }
}

void ExpectSpatialFieldsToDiffer(const pb::Message& one, const pb::Message& other) {
  const auto is_spatial =
      testing::ContainsRegex("(_m|_mps|_ns|_nms|_rad|normal|direction|rotation|tilt)$");
  const pb::Reflection& fields = *one.GetReflection();
  for (int i = 0; i < one.GetDescriptor()->field_count(); ++i) {
    const pb::FieldDescriptor* field = one.GetDescriptor()->field(i);
    const bool spatial = testing::Matches(is_spatial)(field->name());
    if (spatial || field->message_type() == nullptr) {
      EXPECT_NE(pb::util::MessageDifferencer().CompareWithFields(one, other, {field}, {field}),
                spatial)
          << field->full_name();
    } else if (field->is_repeated()) {
      ExpectSpatialFieldsToDiffer(fields.GetRepeatedMessage(one, field, 0),
                                  fields.GetRepeatedMessage(other, field, 0));
    } else {
      ExpectSpatialFieldsToDiffer(fields.GetMessage(one, field), fields.GetMessage(other, field));
    }
  }
}

template <typename Message>
void ExpectEveryFieldConverted(auto read, auto write) {
  Message full;
  FillEveryField(full);
  Message in_core;
  Message in_unreal;
  write(read(full), in_core);
  write(FromCore(Convention::kUnreal, read(full)), in_unreal);
  ExpectSpatialFieldsToDiffer(in_core, in_unreal);
}

// The API's names give their units, so a new field that `Convert` leaves out fails here.
TEST(Convention, EverySpatialFieldOfATickIsConvertedAndNoOther) {
  const auto read = [](const auto& message) { return FromProto(message); };
  const auto write = [](const auto& value, auto& message) { ToProto(value, message); };
  const auto read_inputs = [](const v1::TickInputs& message) {
    TickInputs inputs;
    std::vector<Failure> unreadable;
    EXPECT_THAT(FromProto(
                    message, [](uint64_t) { return std::make_shared<const Rig>(); },
                    [](uint64_t) { return std::make_shared<const Clip>(); }, inputs, unreadable),
                Succeeds());
    return inputs;
  };
  ExpectEveryFieldConverted<v1::TickInputs>(read_inputs, write);
  ExpectEveryFieldConverted<v1::Event>([](const v1::Event& event) { return *FromProto(event); },
                                       write);
  ExpectEveryFieldConverted<v1::Probe>(read, write);
  ExpectEveryFieldConverted<v1::ControlResult>(read, write);
  ExpectEveryFieldConverted<v1::RootMotion>(read, write);
  ExpectEveryFieldConverted<v1::Hit>(read, write);
  ExpectEveryFieldConverted<v1::Overlay>(read, [](const Overlay& overlay, v1::Overlay& message) {
    ToProto(overlay, {true, true, true, true, true, true}, message);
  });
}

TEST(Convention, SampleWithoutANormalIsLevel) {
  TickInputs inputs;
  std::vector<Failure> unreadable;
  const auto none = [](uint64_t) { return absl::NotFoundError(""); };
  ASSERT_THAT(FromProto(FromText<v1::TickInputs>("samples {contact: CONTACT_HIT}"), none, none,
                        inputs, unreadable, Convention::kUnreal),
              Succeeds());
  EXPECT_EQ(inputs.samples.at(0).normal, Vec3::UnitY());
}

TEST(Convention, ScalesFollowTheirAxesAndKeepTheirSigns) {
  const Pose pose = {.scale = 2, .scales = {{2, 3, 4}}};
  EXPECT_EQ(ToCore(Convention::kUnreal, pose).scale, 2);
  EXPECT_EQ(ToCore(Convention::kUnreal, pose).scales[0], Vec3(3, 4, 2));
  EXPECT_EQ(ToCore(Convention::kUnity, pose).scales[0], Vec3(2, 3, 4));
  const Skeleton skeleton = {{{.rest_local = {.scale = {2, 3, 4}}}}};
  EXPECT_EQ(ToCore(Convention::kUnreal, skeleton).joints[0].rest_local.scale, Vec3(3, 4, 2));
}

TEST(Convention, ClipsAndGivenPosesAreConvertedAsJointsAre) {
  const ClipSource source = {.tracks = {{"a", {0}, {Quat(4, 1, 2, 3)}, {0}, {{100, 200, 300}}}}};
  const ClipTrack track = ToCore(Convention::kUnreal, source).tracks[0];
  EXPECT_EQ(track.rotations[0], Quat(4, 2, -3, -1));
  EXPECT_EQ(track.translations[0], Vec3(-2, 3, 1));
  EXPECT_THAT(ToCore(Convention::kUnreal, CreatureInput{.pose = {1, 2, 3, 4, 100, 200, 300}}).pose,
              testing::ElementsAre(2, -3, -1, 4, -2, 3, 1));
}

TEST(Convention, ZeroHasNoSign) {
  const Root root = ToCore(Convention::kUnity, Root());
  EXPECT_FALSE(std::signbit(root.position_m.x()));
  EXPECT_FALSE(std::signbit(root.yaw_rad));
}

void ExpectSameGround(Convention engine, const std::string& in_engine, const std::string& in_core) {
  const auto message = [](const std::string& part) {
    return FromText<v1::Ground>("parts {" + part + "}");
  };
  const auto parts = [&](const std::string& part) { return ReadGround(message(part)).value(); };
  EXPECT_THAT(WriteGround(ToCore(engine, parts(in_engine))),
              EqualsProto(WriteGround(parts(in_core))));
  EXPECT_THAT(WriteGround(FromCore(engine, parts(in_core))),
              EqualsProto(WriteGround(parts(in_engine))));
}

TEST(Convention, TrianglesKeepTheirFronts) {
  ExpectSameGround(Convention::kUnity,
                   "triangles {vertices_m: [0, 0, 0, 0, 0, 1, 1, 0, 0] indices: [0, 1, 2]}",
                   "triangles {vertices_m: [0, 0, 0, 0, 0, 1, -1, 0, 0] indices: [0, 2, 1]}");
}

TEST(Convention, HeightfieldStartsFromAnotherCorner) {
  const std::string in_core = R"(heightfield {
      origin_m {x: 1 y: 5 z: 7} cell_m: 2 columns: 3 rows: 2 heights_m: [1, 2, 3, 4, 5, 6]})";
  ExpectSameGround(Convention::kUnity, R"(heightfield {
      origin_m {x: -5 y: 5 z: 7} cell_m: 2 columns: 3 rows: 2 heights_m: [3, 2, 1, 6, 5, 4]})",
                   in_core);
  ExpectSameGround(Convention::kUnreal, R"(heightfield {
      origin_m {x: 700 y: -500 z: 500} cell_m: 200 columns: 2 rows: 3
      heights_m: [300, 600, 200, 500, 100, 400]})",
                   in_core);
}

TEST(Convention, MalformedListsAreLeftForTheirReadersToRefuse) {
  for (const std::string text :
       {"columns: 3 rows: 2 heights_m: [1, 2]", "columns: 0 rows: 0", "columns: 4 rows: 0",
        "columns: -1 rows: -1 heights_m: 1", "columns: 65536 rows: 65536"}) {
    ExpectSameGround(Convention::kUnity, "heightfield {" + text + "}",
                     "heightfield {" + text + "}");
  }
  EXPECT_THAT(ToCore(Convention::kUnreal, CreatureInput{.pose = {1, 2}}).pose,
              testing::ElementsAre(1, 2));
}

}  // namespace
}  // namespace footfall
