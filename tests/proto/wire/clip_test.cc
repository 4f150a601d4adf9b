#include "proto/wire/clip.h"

#include "core/skeleton/skeleton.h"
#include "tests/proto/wire/round_trip.h"

namespace footfall {
namespace {

constexpr char kWholeClip[] = R"(
    name: "bite" duration_s: 3 markers {name: "snap" time_s: 1}
    tracks {joint: "jaw" rotation_times_s: [0, 1, 2] rotations: [1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 1]
            translation_times_s: [0, 2] translations: [1, 2, 3, 4, 5, 6]}
    tracks {joint: "still"}
    tracks {joint: "head" translation_times_s: 1 translations: [7, 8, 9]})";

absl::Status AssembleOne(const std::string& piece) {
  return ClipAssembler().Add(FromText<v1::ClipSource>(piece));
}

TEST(WireClip, EveryFieldSurvivesHoweverItIsCut) {
  const auto message = FromText<v1::ClipSource>(kWholeClip);
  ASSERT_THAT(UnsetFields(message), testing::IsEmpty());
  ClipAssembler whole;
  ASSERT_THAT(whole.Add(message), Succeeds());
  EXPECT_EQ(whole.source().tracks[0].rotations[0].w(), 4);
  for (size_t keys = 1; keys <= 6; ++keys) {
    const std::vector<v1::ClipSource> pieces = SplitClip(whole.source(), keys);
    EXPECT_EQ(pieces.size(), (6 + keys - 1) / keys);
    ClipAssembler again;
    for (const v1::ClipSource& piece : pieces) ASSERT_THAT(again.Add(piece), Succeeds());
    EXPECT_THAT(SplitClip(again.source()).at(0), EqualsProto(message)) << keys;
  }
}

TEST(WireClip, SummarySurvivesARoundTrip) {
  const auto message = FromText<v1::ClipSummary>(
      "id: 1 rig: 2 name: 'walk' duration_s: 3 markers {name: 'heel' time_s: 1} speed: 4");
  ASSERT_THAT(UnsetFields(message), testing::IsEmpty());
  v1::ClipSummary again;
  ToProto(FromProto(message), again);
  EXPECT_THAT(again, EqualsProto(message));
}

TEST(WireClip, FaultsOfSizeNameTheirField) {
  EXPECT_THAT(AssembleOne("tracks {} tracks {rotation_times_s: 0 rotations: [0, 0, 1]}"),
              IsInvalid("tracks[1].rotations: 3 numbers, but 1 times take 4 each"));
  EXPECT_THAT(AssembleOne("tracks {translations: [0, 0, 1]}"), IsInvalid("tracks[0].translations"));
  const std::string name = "'" + std::string(kMaxJointNameBytes + 1, 'n') + "'";
  EXPECT_THAT(AssembleOne("name: " + name), IsInvalid("name: 257 bytes"));
  EXPECT_THAT(AssembleOne("tracks {joint: " + name + "}"), IsInvalid("tracks[0].joint: 257"));
  EXPECT_THAT(AssembleOne("markers {name: " + name + "}"), IsInvalid("markers[0].name: 257"));
}

TEST(WireClip, LimitsHoldOverAllPieces) {
  const auto pieces_taken = [](const v1::ClipSource& piece) {
    ClipAssembler assembler;
    int taken = 0;
    while (assembler.Add(piece).ok()) ++taken;
    return taken;
  };
  EXPECT_EQ(pieces_taken({}), kMaxClipPieces);
  EXPECT_EQ(pieces_taken(FromText<v1::ClipSource>("markers {}")), kMaxMarkers);
  EXPECT_EQ(pieces_taken(FromText<v1::ClipSource>("tracks {joint: 'a'} tracks {joint: 'b'}")),
            kMaxJoints / 2);
  v1::ClipSource tenth;
  tenth.add_tracks()->mutable_translation_times_s()->Resize(kMaxClipKeys / 10, 0);
  tenth.mutable_tracks(0)->mutable_translations()->Resize(3 * kMaxClipKeys / 10, 0);
  EXPECT_EQ(pieces_taken(tenth), 10);
}

}  // namespace
}  // namespace footfall
