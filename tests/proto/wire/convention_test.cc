#include "proto/wire/convention.h"

#include <filesystem>

#include "footfall/v1/ground.pb.h"
#include "footfall/v1/rig.pb.h"
#include "footfall/v1/tick.pb.h"
#include "google/protobuf/compiler/importer.h"
#include "proto/wire/convention_fields.h"
#include "tests/support/matchers.h"

namespace footfall {
namespace {

void ListUnmeasuredFields(const google::protobuf::Descriptor& type,
                          std::vector<std::string>& names) {
  for (int i = 0; i < type.field_count(); ++i) {
    if (!MeasureOf(*type.field(i))) names.push_back(type.field(i)->full_name());
  }
  for (int i = 0; i < type.nested_type_count(); ++i) {
    ListUnmeasuredFields(*type.nested_type(i), names);
  }
}

// It reads the protos themselves, so a new file is covered too.
TEST(Convention, EveryFloatAndVectorSaysWhatItMeasures) {
  const std::filesystem::path root = FOOTFALL_SOURCE_DIR "/proto";
  google::protobuf::compiler::DiskSourceTree sources;
  sources.MapPath("", root);
  google::protobuf::compiler::Importer importer(&sources, nullptr);
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(root / "footfall/v1")) {
    const auto* file = importer.Import(entry.path().lexically_relative(root));
    ASSERT_NE(file, nullptr) << entry.path();
    for (int i = 0; i < file->message_type_count(); ++i) {
      ListUnmeasuredFields(*file->message_type(i), names);
    }
  }
  const auto is_component = testing::ContainsRegex(R"(\.(Vec3|Point|Quat)\.[xyzw]$)");
  EXPECT_EQ(std::erase_if(names, testing::Matches(is_component)), 10);
  EXPECT_THAT(names, testing::IsEmpty()) << "Give each a unit, or list it in convention_fields.cc";
}

template <typename Message>
void ExpectTheSame(Convention engine, const std::string& in_engine, const std::string& in_core) {
  Message copy;
  EXPECT_THAT(ToCore(engine, FromText<Message>(in_engine), copy),
              EqualsProto(FromText<Message>(in_core)));
  EXPECT_THAT(FromCore(engine, FromText<Message>(in_core), copy),
              EqualsProto(FromText<Message>(in_engine)));
}

TEST(Convention, GltfMakesNoCopy) {
  const v1::TickOutputs outputs;
  v1::TickOutputs copy;
  EXPECT_EQ(&FromCore(Convention::kGltf, outputs, copy), &outputs);
}

TEST(Convention, WhatIsAbsentStaysAbsent) {
  const std::string text = "spawns {id: 1} creatures {intent {} look_at {}} samples {probe: 2}";
  ExpectTheSame<v1::TickInputs>(Convention::kUnreal, text, text);
  ExpectTheSame<v1::Intent>(Convention::kUnity, "yaw_rad: 0", "yaw_rad: 0");
}

TEST(Convention, ScalesFollowTheirAxesAndKeepTheirSigns) {
  ExpectTheSame<v1::Transform>(Convention::kUnreal, "scale {x: 2 y: 3 z: 4}",
                               "scale {x: 3 y: 4 z: 2}");
  ExpectTheSame<v1::CreaturePose>(Convention::kUnreal, "scale: 2 scales: [2, 3, 4]",
                                  "scale: 2 scales: [3, 4, 2]");
  ExpectTheSame<v1::CreaturePose>(Convention::kUnity, "scales: [2, 3, 4]", "scales: [2, 3, 4]");
}

TEST(Convention, ClipsAndGivenPosesAreConvertedAsJointsAre) {
  ExpectTheSame<v1::ClipTrack>(Convention::kUnreal,
                               "rotations: [1, 2, 3, 4] translations: [100, 200, 300]",
                               "rotations: [2, -3, -1, 4] translations: [-2, 3, 1]");
  ExpectTheSame<v1::CreatureInput>(Convention::kUnreal, "pose: [1, 2, 3, 4, 100, 200, 300]",
                                   "pose: [2, -3, -1, 4, -2, 3, 1]");
}

TEST(Convention, ZeroHasNoSign) {
  auto joint = FromText<v1::Transform>("translation {y: 1} rotation {w: 1}");
  const std::string bytes = joint.SerializeAsString();
  ToCore(Convention::kUnity, joint);
  EXPECT_EQ(joint.SerializeAsString(), bytes);
}

TEST(Convention, TrianglesKeepTheirFronts) {
  ExpectTheSame<v1::TriangleMesh>(Convention::kUnity,
                                  "vertices_m: [0, 0, 0, 0, 0, 1, 1, 0, 0] indices: [0, 1, 2]",
                                  "vertices_m: [0, 0, 0, 0, 0, 1, -1, 0, 0] indices: [0, 2, 1]");
}

TEST(Convention, HeightfieldStartsFromAnotherCorner) {
  const std::string in_core =
      "origin_m {x: 1 y: 5 z: 7} cell_m: 2 columns: 3 rows: 2 heights_m: [1, 2, 3, 4, 5, 6]";
  ExpectTheSame<v1::Heightfield>(
      Convention::kUnity,
      "origin_m {x: -5 y: 5 z: 7} cell_m: 2 columns: 3 rows: 2 heights_m: [3, 2, 1, 6, 5, 4]",
      in_core);
  ExpectTheSame<v1::Heightfield>(Convention::kUnreal,
                                 "origin_m {x: 700 y: -500 z: 500} cell_m: 200 columns: 2 rows: 3 "
                                 "heights_m: [300, 600, 200, 500, 100, 400]",
                                 in_core);
}

TEST(Convention, MalformedListsAreLeftForTheirReadersToRefuse) {
  for (const std::string text :
       {"columns: 3 rows: 2 heights_m: [1, 2]", "columns: 0 rows: 0", "columns: 4 rows: 0",
        "columns: -1 rows: -1 heights_m: 1", "columns: 65536 rows: 65536"}) {
    ExpectTheSame<v1::Heightfield>(Convention::kUnity, text, text);
  }
  ExpectTheSame<v1::CreatureInput>(Convention::kUnreal, "pose: [1, 2]", "pose: [1, 2]");
  ExpectTheSame<v1::TriangleMesh>(Convention::kUnreal, "indices: [1, 2]", "indices: [1, 2]");
}

}  // namespace
}  // namespace footfall
