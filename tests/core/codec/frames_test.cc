// Frames that are skipped, joined, cut short or damaged, in both decoders.
#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <numbers>
#include <random>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/codec/bits.h"
#include "core/codec/records.h"
#include "proto/wire/rig.h"
#include "tests/core/codec/crowd_frames.h"
#include "tests/core/codec/wire_error.h"
#include "tests/scenario/quirks.h"
#include "tests/support/matchers.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/shell.h"

namespace footfall {
namespace {

using absl::StatusCode;

constexpr char kKeyOfVersion3 = '\x83';

// A record with this id and body, whose checksum holds.
std::string Sealed(const std::string& checked, uint16_t seed) {
  std::array<char, 16> room;
  codec::BitWriter length(room.data());
  length.WriteVarint(checked.size() + 2);
  const uint16_t checksum = codec::Checksum(checked, seed);
  return std::string(room.data(), length.Finish()).append(checked) +
         static_cast<char>(checksum >> 8) + static_cast<char>(checksum);
}

codec::Record Opened(std::string_view record) { return codec::TakeRecord(record).value(); }

class Frames : public InScratchFolder {
 protected:
  Frames() {
    decoder_.AddRig(rig_);
    PoseEncoder encoder;
    WatchCrowd(rig_, 1, 2, [&](const CreaturePose& pose) { encoder.Encode({&pose, 1}); });
    key_ = *encoder.key(0);
    delta_ = encoder.delta(0);
  }

  // Each has lost its end or has one wrong byte, or is noise.
  std::vector<std::string> DamagedFrames() const {
    std::mt19937 random(1);
    const std::string whole = key_ + delta_;
    std::vector<std::string> frames;
    for (size_t size = 1; size < whole.size(); ++size) {
      if (size != key_.size()) frames.push_back(whole.substr(0, size));
    }
    for (int i = 0; i < 2000; ++i) {
      frames.emplace_back(whole)[random() % whole.size()] ^= static_cast<char>(1 + random() % 255);
    }
    for (int i = 0; i < 500; ++i) {
      std::ranges::generate(frames.emplace_back(1 + random() % 40, '\0'), std::ref(random));
    }
    return frames;
  }

  // Damage that the checksums have been made to hide, so that it reaches the parsers.
  std::vector<std::string> ResealedFrames() const {
    std::mt19937 random(2);
    std::vector<std::string> frames;
    for (int i = 0; i < 1500; ++i) {
      std::string bodies[] = {std::string(Opened(key_).checked),
                              std::string(Opened(delta_).checked)};
      std::string& victim = bodies[i % 2];
      const size_t at = 1 + random() % (victim.size() - 1);
      victim.replace(at, i % 5 == 0 ? 3 : 1, 1, static_cast<char>(i % 3 == 0 ? -1 : random()));
      const std::string key = Sealed(bodies[0], codec::kKeySeed);
      frames.push_back(key + Sealed(bodies[1], Opened(key).checksum));
    }
    return frames;
  }

  // Has the TypeScript decoder read the frames, and compare its poses and errors with these.
  void ExpectBrowserAgrees(const std::vector<std::string>& frames) {
    v1::Rig rig;
    ToProto(*rig_, rig);
    std::string lines = absl::Base64Escape(rig.SerializeAsString());
    for (const std::string& frame : frames) {
      const absl::StatusOr<std::vector<Pose>> poses = decoder_.Decode(frame);
      absl::StrAppendFormat(&lines, "\n{\"frame\": \"%s\", ", absl::Base64Escape(frame));
      if (poses.ok()) {
        absl::StrAppendFormat(&lines, R"("poses": [%s]})", absl::StrJoin(*poses, ",", AppendPose));
      } else {
        absl::StrAppendFormat(&lines, R"("error": "%s"})", poses.status().message());
      }
    }
    const ShellResult result = RunShell(
        absl::StrFormat("cd '%s/client/web' && ./run test/decode.ts test/decode-page.ts -- '%s'",
                        FOOTFALL_SOURCE_DIR, Save("frames.jsonl", lines)));
    EXPECT_EQ(result.exit_code, 0) << result.output;
    EXPECT_THAT(result.output, testing::HasSubstr(absl::StrCat(frames.size(), " frames agree")));
  }

  static void AppendPose(std::string* json, const Pose& pose) {
    const Point& at = pose.root.position_m;
    const auto exactly = [](std::string* out, float x) { absl::StrAppendFormat(out, "%.9g", x); };
    absl::StrAppendFormat(json, R"({"exact": "%d %d %d %d %d", "root": [%.17g, %.17g, %.17g], )",
                          pose.id, pose.root.platform, static_cast<int>(pose.gait),
                          pose.planted_legs, pose.cut, at.x(), at.y(), at.z());
    std::vector<float> floats = pose.joints;
    for (const Vec3& scale : pose.scales) floats.insert(floats.end(), scale.begin(), scale.end());
    floats.insert(floats.end(), pose.root.tilt.coeffs().begin(), pose.root.tilt.coeffs().end());
    absl::StrAppendFormat(json, R"("floats": [%.9g, %.9g, %s]})", pose.root.yaw_rad, pose.scale,
                          absl::StrJoin(floats, ",", exactly));
  }

  std::shared_ptr<const Rig> rig_ = BuiltinRig("quadruped");
  PoseDecoder decoder_;
  std::string key_;
  std::string delta_;
};

TEST_F(Frames, AnyDeltaMayBeSkippedAndViewsConcatenate) {
  std::map<CreatureId, PoseEncoder> encoders;
  std::map<CreatureId, std::shared_ptr<const std::string>> keys_sent;
  PoseDecoder attentive;
  attentive.AddRig(rig_);
  std::string seldom;
  std::vector<std::vector<float>> expected;
  int count = 0;
  WatchCrowd(rig_, 3, 6, [&](const CreaturePose& pose) {
    PoseEncoder& encoder = encoders[pose.id];
    encoder.Encode({&pose, 1});
    if (++count % 7 != 0) return;
    if (std::exchange(keys_sent[pose.id], encoder.key(0)) != encoder.key(0))
      seldom += *encoder.key(0);
    seldom += encoder.delta(0);
    expected.push_back(
        attentive.Decode(*encoder.key(0) + std::string(encoder.delta(0))).value().at(0).joints);
  });
  const std::vector<Pose> poses = decoder_.Decode(seldom).value();
  ASSERT_EQ(poses.size(), expected.size());
  for (size_t i = 0; i < poses.size(); ++i) EXPECT_EQ(poses[i].joints, expected[i]) << i;
}

TEST_F(Frames, WhatIsMissingIsNamed) {
  EXPECT_THAT(decoder_.Decode(delta_),
              FailsWith(StatusCode::kFailedPrecondition, "before any key"));
  EXPECT_THAT(PoseDecoder().Decode(key_), FailsWith(StatusCode::kFailedPrecondition, "names rig"));

  std::string newer(Opened(key_).checked);
  newer[1] = kKeyOfVersion3;
  EXPECT_THAT(
      decoder_.Decode(Sealed(newer, codec::kKeySeed)),
      FailsWith(StatusCode::kFailedPrecondition, "version 3, and this decoder reads 1 to 2"));

  EXPECT_THAT(decoder_.Decode(Sender().Send(HandPose(rig_).pose)), Succeeds());
  EXPECT_THAT(decoder_.Decode(delta_), FailsWith(StatusCode::kDataLoss, "another key"));
  EXPECT_THAT(decoder_.Decode(key_ + delta_), Succeeds());
  decoder_.Forget(1);
  EXPECT_THAT(decoder_.Decode(delta_), FailsWith(StatusCode::kFailedPrecondition, "creature 1"));
}

TEST_F(Frames, KeyIsOfVersion2OnlyWhileItsCreatureIsTilted) {
  HandPose hand(rig_);
  Sender sender;
  // Zero if no key was sent.
  const auto version_sent = [&](const Quat& tilt) {
    hand.pose.root.tilt = tilt;
    const std::string frame = sender.Send(hand.pose);
    const Root root = decoder_.Decode(frame).value().at(0).root;
    EXPECT_EQ(root.tilted(), hand.pose.root.tilted());
    EXPECT_LT(root.tilt.angularDistance(tilt), 1e-4);
    return Opened(frame).is_key() ? Opened(frame).body.front() & 0x7f : 0;
  };
  EXPECT_EQ(version_sent(Quat::Identity()), 1);
  EXPECT_EQ(version_sent(Quat(0.8f, 0.6f, 0, 0)), 2);
  EXPECT_EQ(version_sent(Quat(0.6f, 0, 0, -0.8f)), 0);
  EXPECT_EQ(version_sent(Quat::Identity()), 1);
  EXPECT_EQ(version_sent(Quat::Identity()), 0);
}

TEST_F(Frames, ChecksumIsTheStandardOne) {
  EXPECT_EQ(codec::Checksum("123456789", codec::kKeySeed), 0x29b1);  // CRC-16/CCITT-FALSE.
}

TEST_F(Frames, DamagedFrameIsAnError) {
  for (const std::string& frame : DamagedFrames()) {
    EXPECT_FALSE(decoder_.Decode(frame).ok()) << absl::BytesToHexString(frame);
  }
  EXPECT_THAT(decoder_.Decode(key_ + delta_), Succeeds());
}

TEST_F(Frames, HiddenDamageIsAnErrorOrAFinitePose) {
  int refused = 0;
  for (const std::string& frame : ResealedFrames()) {
    const absl::StatusOr<std::vector<Pose>> poses = decoder_.Decode(frame);
    refused += !poses.ok();
    for (const Pose& pose : poses.value_or(std::vector<Pose>())) {
      EXPECT_TRUE(pose.root.position_m.allFinite());
      EXPECT_TRUE(std::ranges::all_of(pose.joints, [](float x) { return std::isfinite(x); }));
    }
  }
  EXPECT_GT(refused, 100);
}

TEST_F(Frames, YawThatIsNotFiniteArrivesAsZero) {
  for (const float yaw_rad : {NAN, INFINITY, -INFINITY}) {
    HandPose hand(rig_);
    const std::string facing_ahead = Sender().Send(hand.pose);
    hand.pose.root.yaw_rad = yaw_rad;
    const std::string frame = Sender().Send(hand.pose);
    EXPECT_EQ(frame, facing_ahead) << yaw_rad;
    EXPECT_EQ(decoder_.Decode(frame).value().at(0).root.yaw_rad, 0) << yaw_rad;
  }
}

TEST_F(Frames, YawOfManyTurnsArrivesAsTheSameDirection) {
  for (const float yaw_rad : {kPi, -kPi, 4.0f, -100.0f, 1e6f}) {
    HandPose hand(rig_);
    hand.pose.root.yaw_rad = yaw_rad;
    const double arrived_rad = decoder_.Decode(Sender().Send(hand.pose)).value().at(0).root.yaw_rad;
    EXPECT_NEAR(std::remainder(arrived_rad - yaw_rad, 2 * std::numbers::pi), 0, codec::kYawStepRad)
        << yaw_rad;
  }
}

TEST_F(Frames, BrowserDecodesLikeCpp) {
  // Stretchy legs give the frames every kind of track.
  rig_ = scenario::WithRandomBoneAxes(scenario::WithStretchyLegs(scenario::Quadruped())).Build();
  decoder_.AddRig(rig_);
  std::map<CreatureId, Sender> senders;
  std::vector<std::string> frames;
  WatchCrowd(rig_, 3, 4, [&](CreaturePose pose) {
    if (pose.id == 1) frames.emplace_back();
    if (pose.id == 2) pose.root.position_m += Point(100e3, 0, -100e3);
    if (pose.id == 3) pose.id = ~CreatureId{0}, pose.root.platform = ~PlatformId{0};
    frames.back() += senders[pose.id].Send(pose);
  });
  ExpectBrowserAgrees(frames);
}

TEST_F(Frames, BrowserTiltsLikeCpp) {
  Sender sender;
  std::vector<std::string> frames;
  WatchCrowd(rig_, 1, 4, [&](CreaturePose pose) {
    // Upright, then more than once round, then upright again.
    const int turned = frames.size() < 100 ? std::max<int>(std::ssize(frames) - 10, 0) : 0;
    pose.root.tilt = Quat(Eigen::AngleAxisf(0.1f * turned, Vec3(0.6f, 0.48f, -0.64f)));
    pose.root.position_m += Point::Constant(1000);
    frames.push_back(sender.Send(pose));
  });
  std::string newer(Opened(key_).checked);
  newer[1] = kKeyOfVersion3;
  frames.push_back(Sealed(newer, codec::kKeySeed));
  ExpectBrowserAgrees(frames);
}

TEST_F(Frames, BrowserWakesIdleJointsLikeCpp) {
  Sender sender;
  HandPose hand(rig_);
  std::vector<std::string> frames;
  for (int joint = rig_->skeleton.size() - 1; joint >= 0; --joint) {
    if (!rig_->motion[joint].idles) continue;
    hand.Set(joint, Quat(0.8f, 0, 0.6f, 0), rig_->rest_pose[joint].translation);
    frames.push_back(sender.Send(hand.pose));
  }
  ASSERT_FALSE(frames.empty());
  ExpectBrowserAgrees(frames);
}

TEST_F(Frames, BrowserRefusesDamageLikeCpp) {
  std::vector<std::string> frames = DamagedFrames();
  std::ranges::move(ResealedFrames(), std::back_inserter(frames));
  ExpectBrowserAgrees(frames);
}

}  // namespace
}  // namespace footfall
