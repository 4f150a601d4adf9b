#include "proto/wire/call.h"
#include "proto/wire/controls.h"
#include "proto/wire/inputs.h"
#include "proto/wire/interest.h"
#include "proto/wire/outputs.h"
#include "proto/wire/overlay.h"
#include "tests/proto/wire/round_trip.h"
#include "tests/proto/wire/test_clips.h"

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

class WireInputs : public testing::Test {
 protected:
  absl::Status Read(const v1::TickInputs& message) {
    const auto find_rig = [](uint64_t id) -> absl::StatusOr<std::shared_ptr<const Rig>> {
      if (id != 7) return absl::NotFoundError("no such rig");
      return std::make_shared<const Rig>(Rig{.id = 7});
    };
    return FromProto(message, find_rig, FindTestClip, inputs_, unreadable_);
  }

  TickInputs inputs_;
  std::vector<Failure> unreadable_;
};

TEST_F(WireInputs, EveryFieldSurvivesARoundTrip) {
  const auto message = FromText<v1::TickInputs>(R"(
    dt_s: 0.02 max_probes: 7 removed_platforms: 3 despawns: 4
    platforms {id: 2 position_m {x: 100000.001 y: 2 z: 3} rotation {x: 1 y: 2 z: 3 w: 4}}
    spawns {id: 1 rig: 7 root {position_m {} yaw_rad: 1 platform: 2} scale: 2 mode: BODY_MODE_STEERED}
    creatures {
      id: 1 root {position_m {y: 1}} velocity_mps {x: 1 y: 2 z: 3} airborne: false teleport: true
      intent {velocity_mps {z: 1} yaw_rad: 0} look_at {target_m {x: 5}}
      style {height: 0.5 stride: 2 lift: 0 bob: 3 gait: GAIT_TROT lameness: [0, 1]}
      glide: GLIDE_SLEDDING hidden: false channels {name: "a" value: 0} channels {name: "b"}
      controls {name: "c" space: SPACE_WORLD position_m {x: 1} rotation {w: 1} weight: 0.5 ease_s: 0}
      controls {name: "d" space: SPACE_MODEL weight: 0}
    }
    creatures {id: 2 glide: GLIDE_NONE look_at {} intent {velocity_mps {}}}
    creatures {id: 3 detail: DETAIL_LEVEL_LEGS handovers {mask {joints: "d"} to_game: true blend_s: 1}}
    creatures {
      id: 4 impulse {linear_ns {x: 1} angular_nms {y: 2}} pose: [1, 2, 3]
      blows {joint: "a" linear_ns {z: 3}}
      steps {leg: 1 position_m {z: 2} rotation {y: 1} platform: 2 speed_mps: 3}
      base {clips {clip: 5 speed_mps: 0} clips {clip: 5} takes_poses: true rate: 0 locks_feet: false
            mask {joints: "a" except_joints: "b"} blend_s: 0}
      actions {slot: 2 clip: 5 start_s: 0 rate: 2 weight: 0.5 ending: ENDING_HOLD mask {joints: "c"}
               additive: true lets_go: true blend_s: 1}
    }
    creatures {
      id: 5 root {position_m {} tilt {x: 1}} posture: POSTURE_SIT clings: false
      leap {landing_m {z: 2} platform: 2 takes_off_in_s: 0 lands_in_s: 1} mouth_at {target_m {y: 1}}
    }
    creatures {id: 6 posture: POSTURE_STAND clings: true leap {landing_m {}} mouth_at {}}
    samples {creature: 1 probe: 9 contact: CONTACT_HIT point_m {y: 1} normal {x: 1} surface: 6
             platform: 2 object: 3 object_mass_kg: 4 object_velocity_mps {z: 5}}
    stimuli {id: 8 position_m {z: 4} kind: 5 living: true hidden: true lifetime_s: 0}
    stimuli {id: 9 position_m {}})");
  ASSERT_THAT(
      UnsetFields(message),  // These are the session's.
      ElementsAre("footfall.v1.TickInputs.epoch", "footfall.v1.TickInputs.pose_format",
                  "footfall.v1.TickInputs.tick", "footfall.v1.TickInputs.want_replication",
                  "footfall.v1.TickInputs.want_state_hash", "footfall.v1.TickInputs.want_states"));
  ASSERT_THAT(Read(message), Succeeds());
  ASSERT_THAT(Read(message), Succeeds());  // Nothing piles up.
  EXPECT_EQ(inputs_.spawns[0].mode, BodyMode::kSteered);
  EXPECT_EQ(inputs_.creatures[0].style->gait, Gait::kTrot);
  EXPECT_EQ(inputs_.creatures[4].posture, Posture::kSit);
  EXPECT_EQ(inputs_.samples[0].contact, Contact::kHit);
  v1::TickInputs again;
  ToProto(inputs_, again);
  EXPECT_THAT(again, EqualsProto(message));
}

TEST_F(WireInputs, AbsentFieldsTakeTheirDocumentedDefaults) {
  ASSERT_THAT(
      Read(FromText<v1::TickInputs>("platforms {} spawns {rig: 7} creatures {style {} controls {}} "
                                    "samples {contact: CONTACT_HIT}")),
      Succeeds());
  EXPECT_EQ(inputs_.platforms[0].rotation.w(), 1);
  EXPECT_EQ(inputs_.spawns[0].scale, 1);
  EXPECT_EQ(inputs_.spawns[0].mode, BodyMode::kPlaced);
  EXPECT_EQ(inputs_.creatures[0].style->height, 1);
  EXPECT_FALSE(inputs_.creatures[0].root.has_value());
  EXPECT_FALSE(inputs_.creatures[0].glide.has_value());
  EXPECT_EQ(inputs_.creatures[0].controls[0].weight, 1);
  EXPECT_EQ(inputs_.creatures[0].controls[0].space, Space::kModel);
  EXPECT_EQ(inputs_.samples[0].normal.y(), 1);
}

TEST_F(WireInputs, UnreadableItemFailsAloneAndKeepsItsPlace) {
  ASSERT_THAT(Read(FromText<v1::TickInputs>("spawns {id: 1 rig: 8} spawns {id: 2 rig: 7} "
                                            "creatures {id: 3 style {gait: 99}} "
                                            "samples {creature: 4}")),
              Succeeds());
  ASSERT_THAT(unreadable_, SizeIs(3));
  EXPECT_EQ(unreadable_[0].creature, 1);
  EXPECT_THAT(unreadable_[0].status, FailsWith(absl::StatusCode::kNotFound, "spawns[0].rig: "));
  EXPECT_THAT(unreadable_[1].status, IsInvalid("creatures[0].style.gait: unknown value 99"));
  EXPECT_THAT(unreadable_[2].status, IsInvalid("samples[0].contact: not set"));
  EXPECT_EQ(inputs_.spawns[1].id, 2);
}

TEST_F(WireInputs, AbsentFieldsOfLayersAndStepsTakeTheirDefaults) {
  ASSERT_THAT(Read(FromText<v1::TickInputs>("creatures {base {} actions {} steps {}}")),
              Succeeds());
  const CreatureInput& input = inputs_.creatures[0];
  EXPECT_TRUE(input.base->locks_feet);
  EXPECT_FALSE(input.base->rate.has_value());
  EXPECT_EQ(input.base->blend_s, 0.25f);
  EXPECT_EQ(input.actions[0].clip, nullptr);
  EXPECT_EQ(input.actions[0].rate * input.actions[0].weight, 1);
  EXPECT_EQ(input.actions[0].ending, Ending::kOnce);
  EXPECT_EQ(input.actions[0].blend_s, 0.2f);
  EXPECT_EQ(input.steps[0].rotation.w(), 1);
}

TEST_F(WireInputs, FaultsOfLayersAndStepsNameTheirField) {
  auto message = FromText<v1::TickInputs>(
      "creatures {actions {} actions {clip: 6}} creatures {actions {ending: 9}}");
  message.add_creatures()->mutable_pose()->Resize(kFloatsPerJoint * kMaxJoints + 1, 0);
  v1::CreatureInput& stepping = *message.add_creatures();
  for (int i = 0; i <= kMaxLegs; ++i) stepping.add_steps();
  message.add_creatures()->mutable_base()->mutable_mask()->add_joints(std::string(300, 'j'));
  ASSERT_THAT(Read(message), Succeeds());
  ASSERT_THAT(unreadable_, SizeIs(5));
  EXPECT_THAT(unreadable_[0].status,
              FailsWith(absl::StatusCode::kNotFound, "creatures[0].actions[1].clip: no such"));
  EXPECT_THAT(unreadable_[1].status, IsInvalid("actions[0].ending: unknown value 9"));
  EXPECT_THAT(unreadable_[2].status, IsInvalid("pose: 3585 entries"));
  EXPECT_THAT(unreadable_[3].status, IsInvalid("steps: 17 entries"));
  EXPECT_THAT(unreadable_[4].status, IsInvalid("base.mask.joints: 300 bytes"));
}

TEST_F(WireInputs, OverlongListIsRefused) {
  v1::TickInputs message;
  for (int i = 0; i <= kMaxStimuli; ++i) message.add_stimuli();
  EXPECT_THAT(Read(message), IsInvalid("stimuli: 4097 entries, but the limit is 4096"));
}

TEST(WireSettings, AreLimitedBeforeTheyAreCopied) {
  auto input = FromText<v1::CreatureInput>("controls {} controls {space: 9}");
  EXPECT_THAT(FromProto(input, FindTestClip), IsInvalid("controls[1].space: unknown value 9"));
  input.add_channels()->set_name(std::string(kMaxSettingNameBytes + 1, 'x'));
  EXPECT_THAT(FromProto(input, FindTestClip),
              IsInvalid("channels[0].name: 321 bytes, but the limit is 320"));
  for (int i = 0; i < kMaxSettings; ++i) input.add_channels();
  EXPECT_THAT(FromProto(input, FindTestClip),
              IsInvalid("channels: 1025 entries, but the limit is 1024"));
}

TEST(WireOverlays, InspectionAndChoiceSurviveARoundTrip) {
  const auto overlay = FromText<v1::Overlay>(R"(
    creature: 1 contacts {gait: GAIT_TROT planted_legs: 5}
    probes {creature: 1 id: 2 origin_m {x: 3} direction {y: -1} length_m: 4 radius_m: 5}
    footholds {position_m {x: 1 y: 2 z: 3} normal {x: 4 y: 5 z: 6} planted: true}
    gaze {eye_m {y: 1} target_m {z: 2}} effectors_m {x: 7} channels {channel: 3 value: 0.5}
    controls {control: 2 position_m {y: 8} rotation {x: 1 y: 2 z: 3 w: 4} weight: 0.5
              missed_by_m: 0.25})");
  ASSERT_THAT(UnsetFields(overlay), testing::IsEmpty());
  v1::Overlay again;
  ToProto(FromProto(overlay), {true, true, true, true, true, true}, again);
  EXPECT_THAT(again, EqualsProto(overlay));

  for (const char* text : {"overlays {effectors: true}", "overlays {controls: true}"}) {
    const Interest interest = FromProto(FromText<v1::Interest>(text)).value();
    EXPECT_TRUE(interest.overlays.any());
    v1::Interest message;
    ToProto(interest, message);
    EXPECT_THAT(message, EqualsProto(FromText<v1::Interest>(text)));
  }
}

TEST(WireOutputs, EventsProbesAndFailuresSurviveARoundTrip) {
  const auto message = FromText<v1::TickOutputs>(R"(
    events {type: EVENT_TYPE_GAZE creature: 1 leg: 0 time_s: 2 position_m {x: 1 y: 2 z: 3}
            normal {x: 4 y: 5 z: 6} yaw_rad: 3 surface: 4 platform: 5 impact_speed_mps: 6
            lands_in_s: 7 guessed: true arm: 0 reason: GAZE_REASON_CREATURE target: 8
            target_kind: 9 impulse_ns {x: 1} slot: 0 marker: 0}
    root_motions {creature: 1 slot: 2 shift_m {x: 1 y: 2 z: 3} yaw_rad: 4}
    events {type: EVENT_TYPE_LAND position_m {} normal {}}
    probes {creature: 1 id: 2 origin_m {x: 1 y: 2 z: 3} direction {x: 4 y: 5 z: 6} length_m: 3
            radius_m: 4}
    controls {creature: 1 control: 2 missed_by_m: 3}
    failures {creature: 1 code: 5 message: "gone"})");
  EXPECT_THAT(UnsetFields(message.events(0)), IsEmpty());
  EXPECT_THAT(UnsetFields(message.probes(0)), IsEmpty());
  EXPECT_EQ(FromProto(message.events(0))->type, EventType::kGaze);
  EXPECT_EQ(FromProto(message.events(0))->reason, GazeReason::kCreature);
  EXPECT_THAT(UnsetFields(message.controls(0)), IsEmpty());
  EXPECT_THAT(UnsetFields(message.root_motions(0)), IsEmpty());
  EXPECT_EQ(FromProto(message.events(1))->leg, -1);
  v1::TickOutputs again;
  for (const v1::Event& event : message.events()) ToProto(*FromProto(event), *again.add_events());
  ToProto(FromProto(message.probes(0)), *again.add_probes());
  ToProto(FromProto(message.controls(0)), *again.add_controls());
  ToProto(FromProto(message.root_motions(0)), *again.add_root_motions());
  ToProto(FromProto(message.failures(0)), *again.add_failures());
  EXPECT_THAT(again, EqualsProto(message));
}

TEST(WireOutputs, PoseIsReadFromItsLane) {
  constexpr int kLane = 3;
  std::vector<float> block(size_t{2} * kFloatsPerJoint * kBlockSize);
  for (int i = 0; i < 2 * kFloatsPerJoint; ++i)
    block[i * kBlockSize + kLane] = static_cast<float>(i + 1);
  const Rig rig{.id = 7, .scaled_joints = {0}};
  v1::CreaturePose message;
  ToProto({.id = 1,
           .rig = &rig,
           .root = {.yaw_rad = 2},
           .scale = 3,
           .joints = PoseView(&block[kLane], 1),
           .gait = Gait::kGallop,
           .planted_legs = 5,
           .missed_by_m = 0.5f,
           .cut = true},
          v1::POSE_FORMAT_UNSPECIFIED, Convention::kGltf, message);
  EXPECT_THAT(message,
              EqualsProto(FromText<v1::CreaturePose>(
                  "id: 1 rig: 7 root {position_m {} yaw_rad: 2} scale: 3 gait: GAIT_GALLOP "
                  "joints: [1, 2, 3, 4, 5, 6, 7] planted_legs: 5 missed_by_m: 0.5 cut: true "
                  "scales: [12, 13, 14]")));
}

TEST(WireOutputs, PiecesAreSmallAndMergeIntoTheWhole) {
  constexpr size_t kPieceBytes = 1000;
  auto whole = FromText<v1::TickOutputs>("tick: 4 time_s: 2 state_hash: 9 failures {code: 3}");
  for (int id = 1; id <= 100; ++id) {
    whole.add_poses()->mutable_joints()->Resize(70, static_cast<float>(id));
    whole.add_events()->set_time_s(id);
    whole.add_probes()->set_id(id);
    whole.add_platforms()->set_id(id);
    whole.add_states()->set_creature(id);
    whole.add_root_motions()->mutable_shift_m()->set_x(1);
  }
  v1::TickOutputs merged;
  const auto receive = [&](const v1::TickOutputs& piece, bool more) {
    EXPECT_EQ(more, piece.tick() == 0);
    EXPECT_LE(piece.ByteSizeLong(), kPieceBytes + 32);
    merged.MergeFrom(piece);
  };
  SplitOutputs(whole, kPieceBytes, receive);
  EXPECT_THAT(merged, EqualsProto(whole));
}

TEST(WireCall, NamesArePlainAndShort) {
  EXPECT_THAT(CheckNameInHeader(kWorldHeader, "Level-1_b.2"), Succeeds());
  EXPECT_THAT(CheckNameInHeader(kWorldHeader, std::string(kMaxNameBytes, 'a')), Succeeds());
  for (const std::string& name : {std::string(), std::string("a b"), std::string("a\nb"),
                                  std::string(kMaxNameBytes + 1, 'a')}) {
    EXPECT_THAT(CheckNameInHeader(kWorldHeader, name), IsInvalid("header footfall-world"));
  }
}

}  // namespace
}  // namespace footfall
