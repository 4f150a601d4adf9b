#include <functional>
#include <limits>

#include "core/envelope.h"
#include "core/rig/spec/spec_json.h"
#include "core/utf8.h"
#include "tests/core/creature_file/sources.h"
#include "tests/support/scratch_folder.h"

namespace footfall {
namespace {

using absl::StatusCode;

class CreatureFormat : public InScratchFolder {
 protected:
  static std::string Sealed(std::string bytes) {
    Envelope::Seal(bytes);
    return bytes;
  }

  absl::Status LoadChanged(const std::function<void(CreatureSource&)>& change) const {
    CreatureSource changed = source_;
    change(changed);
    return LoadCreatureFile(WriteCreatureFile(changed)).status();
  }

  const CreatureSource source_ = NoddingFox();
  const std::string file_ = WriteCreatureFile(source_);
  const std::string unsealed_ = file_.substr(0, file_.size() - sizeof(uint64_t));
};

TEST_F(CreatureFormat, GivesWhatItsSourcesWouldBuild) {
  const CreatureAssets loaded = LoadCreatureFile(file_).value();
  const Rig rig = BuildRig(source_.skeleton, source_.spec).value();
  EXPECT_EQ(loaded.rig->id, rig.id);
  EXPECT_EQ(loaded.rig->doubts, source_.doubts);
  ASSERT_EQ(loaded.clips.size(), 2);
  for (const ClipSource& clip : source_.clips) {
    EXPECT_EQ(ClipNamed(loaded, clip.name).value()->id, BuildClip(rig, clip)->id);
  }
  EXPECT_THAT(ClipNamed(loaded, "Crone"), IsInvalid(R"(no clip "Crone"; did you mean "crane"?)"));
  EXPECT_TRUE(WriteCreatureFile(ReadCreatureFile(file_).value()) == file_);
}

// Saved worlds name a file's rig and clips by these ids, so a release must not change them.
TEST_F(CreatureFormat, FileOfVersion1KeepsItsPartsAndItsIds) {
  const CreatureAssets duck = LoadCreatureFile(Contents(kStoredCreature)).value();
  EXPECT_EQ(duck.rig->id, 7384392558298107236U);
  EXPECT_EQ(duck.rig->soles.size(), 2);
  EXPECT_EQ(duck.rig->hitboxes.size(), 14);
  ASSERT_EQ(duck.clips.size(), 1);
  EXPECT_EQ(duck.clips[0]->id, 1703900628831591026U);
}

TEST_F(CreatureFormat, GainsNoPartThatAutoRiggingWouldFind) {
  CreatureSource earless = source_;
  ASSERT_FALSE(earless.spec.ears.empty());
  earless.spec.ears.clear();
  const auto rig = LoadCreatureFile(WriteCreatureFile(earless))->rig;
  EXPECT_EQ(WriteSpecJson(rig->spec), WriteSpecJson(earless.spec));
  EXPECT_NE(rig->id, LoadCreatureFile(file_)->rig->id);
}

TEST_F(CreatureFormat, DamagedOrTruncatedFileIsRefused) {
  for (size_t place = 8; place < file_.size(); place += 97) {
    std::string damaged = file_;
    damaged[place] ^= 0x10;
    ASSERT_THAT(LoadCreatureFile(damaged), FailsWith(StatusCode::kDataLoss, "is damaged"));
    ASSERT_THAT(LoadCreatureFile(file_.substr(0, place)),
                FailsWith(StatusCode::kDataLoss, "is damaged"));
  }
  EXPECT_THAT(LoadCreatureFile(""), IsInvalid("not a Footfall creature file"));
  EXPECT_THAT(LoadCreatureFile("glTF"), IsInvalid("not a Footfall creature file"));
}

TEST_F(CreatureFormat, RightChecksumDoesNotExcuseWrongContents) {
  for (size_t size = 12; size < unsealed_.size(); size += size + 200 < file_.size() ? 211 : 1) {
    ASSERT_THAT(LoadCreatureFile(Sealed(unsealed_.substr(0, size))), IsInvalid("ends inside it"));
  }
  EXPECT_THAT(LoadCreatureFile(Sealed(unsealed_ + "x")), IsInvalid("more bytes follow"));
  EXPECT_THAT(LoadCreatureFile(Sealed(std::string(unsealed_).replace(8, 1, "\2"))),
              FailsWith(StatusCode::kFailedPrecondition, "has format 2"));
  EXPECT_THAT(LoadCreatureFile(Sealed(std::string(unsealed_).replace(12, 4, "\xff\xff\xff\xff"))),
              IsInvalid("joints: 4294967295 entries, but the limit is 512"));
}

TEST_F(CreatureFormat, FaultNamesItsField) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  using Source = CreatureSource;
  EXPECT_THAT(LoadChanged([](Source& s) { s.skeleton.joints[1].parent = 1; }), IsInvalid("cycle"));
  EXPECT_THAT(LoadChanged([](Source& s) { s.skeleton.joints[2].name = "\xe9"; }),
              IsInvalid("joints[2].name: not UTF-8"));
  EXPECT_THAT(LoadChanged([](Source& s) { s.spec.head = "hed"; }), IsInvalid("head: no joint"));
  EXPECT_THAT(LoadChanged([](Source& s) { s.spec.legs.resize(kMaxLegs + 1); }),
              IsInvalid("spec: legs: 17 entries"));
  EXPECT_THAT(LoadChanged([](Source& s) { s.doubts = {std::string(4097, '?')}; }),
              IsInvalid("doubts[0]: 4097 bytes"));
  EXPECT_THAT(LoadChanged([](Source& s) { s.clips[1].tracks[0].translations[0].x() = kNan; }),
              IsInvalid("clips[1].tracks[0].translations: not finite"));
  EXPECT_THAT(LoadChanged([](Source& s) { s.clips[1].name = "nod"; }),
              IsInvalid("clips[1].name: another clip"));
}

TEST_F(CreatureFormat, LimitsHold) {
  CreatureSource full = source_;
  full.clips.resize(kMaxCreatureClips, source_.clips[0]);
  for (size_t i = 0; i < full.clips.size(); ++i) full.clips[i].name = std::to_string(i);
  EXPECT_THAT(LoadCreatureFile(WriteCreatureFile(full)), Succeeds());
  full.clips.push_back(source_.clips[0]);
  EXPECT_THAT(LoadCreatureFile(WriteCreatureFile(full)), IsInvalid("clips: 1025 entries"));

  EXPECT_THAT(LoadCreatureFile(std::string(kMaxCreatureFileBytes + 1, 'x')),
              IsInvalid("the limit is 134217728"));

  size_t admitted = 0;
  const auto count = [&](size_t bytes) {
    admitted += bytes;
    return absl::OkStatus();
  };
  EXPECT_THAT(BuildCreature(WithLongClips(source_, 1000), count),
              IsInvalid("the limit is 268435456"));
  EXPECT_GT(admitted, kMaxCreatureFrameBytes / 2);
  EXPECT_LE(admitted, kMaxCreatureFrameBytes);
}

TEST(Utf8, OnlyShortestFormsOfRealCharactersPass) {
  for (const char* text : {"", "a\x7f", "\u0080\u07ff", "\u0800\ud7ff\ue000", "\U0010ffff"}) {
    EXPECT_TRUE(IsUtf8(text)) << text;
  }
  for (const char* text : {"\x80", "\xc3", "\xc3(", "\xc1\xbf", "\xe0\x9f\xbf", "\xed\xa0\x80",
                           "\xf0\x8f\xbf\xbf", "\xf4\x90\x80\x80", "\xff"}) {
    EXPECT_FALSE(IsUtf8(text)) << text;
  }
}

}  // namespace
}  // namespace footfall
