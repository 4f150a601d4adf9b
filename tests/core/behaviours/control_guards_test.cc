// Controls keep the world's promises: bad input is refused by name, and bits do not change.
#include <gmock/gmock.h>

#include <algorithm>
#include <limits>
#include <string>

#include "tests/core/behaviours/puppets.h"
#include "tests/scenario/bits.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

void ExpectNames(const absl::Status& status, const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    EXPECT_THAT(std::string(status.message()), testing::HasSubstr(word));
  }
}

// The input comes with a good control and a good channel, which must not be taken either.
void ExpectRefusedWhole(CreatureInput input, const std::vector<std::string>& words) {
  SCOPED_TRACE(testing::PrintToString(words));
  static const std::shared_ptr<const Rig> rig = Puppets().front().creature.Build();
  input.id = 1;
  input.controls.insert(input.controls.begin(), {.name = "chest", .position_m = Point(0, 1, 1)});
  input.channels.insert(input.channels.begin(), {"L_wrist_use_ik", 1});
  World world;
  World untouched;
  TickOutputs outputs;
  for (World* each : {&world, &untouched}) StepOrThrow(*each, {.spawns = {{1, rig}}}, outputs);
  StepOrThrow(untouched, {}, outputs);
  const size_t bits = BitsOf(outputs);
  ASSERT_EQ(world.Step({.creatures = {input}}, outputs), absl::OkStatus());
  ASSERT_EQ(outputs.failures.size(), 1);
  ExpectNames(outputs.failures[0].status, words);
  EXPECT_EQ(BitsOf(outputs), bits);
  EXPECT_EQ(world.StateHash(), untouched.StateHash());
}

TEST(BadInput, BadControlOrChannelIsRefusedByName) {
  const auto control = [](const ControlInput& bad, const std::string& word) {
    ExpectRefusedWhole({.controls = {bad}}, {"creatures[0].controls[1]", word});
  };
  const auto channel = [](const ChannelInput& bad, const std::string& word) {
    ExpectRefusedWhole({.channels = {bad}}, {"creatures[0].channels[1]", word});
  };
  control({.name = "L_hand_ik", .position_m = Point::Zero()}, "L_hand_ik");
  control({.name = "L_hip_null", .rotation = Quat::Identity()}, "L_hip_null");
  control({.name = "L_elbow_fk", .position_m = Point::Zero()}, "L_elbow_fk");
  control({.name = "L_knee_pole", .rotation = Quat::Identity()}, "L_knee_pole");
  control({.name = "head_fk", .rotation = Quat(0, 0, 0, 0)}, "rotation");
  channel({"mood", 1}, "mood");
  channel({"R_foot_use_ik", 0.5f}, "value");
  for (const float bad : {std::numeric_limits<float>::quiet_NaN(), 3e30f, -3e30f}) {
    control({.name = "L_foot_ik", .position_m = Point(0, bad, 0)}, "position_m");
    control({.name = "head_fk", .rotation = Quat(1, bad, 0, 0)}, "rotation");
    control({.name = "head_fk", .rotation = Quat::Identity(), .weight = bad}, "weight");
    control({.name = "head_fk", .rotation = Quat::Identity(), .ease_s = bad}, "ease_s");
    channel({"tip", bad}, "value");
  }
  channel({"tip", 91}, "90");
  ExpectRefusedWhole({.channels = std::vector<ChannelInput>(kMaxSettings, {"tip", 1})},
                     {"channels", std::to_string(kMaxSettings)});
}

TEST(BadInput, BadControlSpecIsRefusedByName) {
  const auto expect = [](const RigSpec& extra, const std::vector<std::string>& words) {
    Creature biped = Biped();
    biped.spec.full_body = extra.full_body;
    biped.spec.reaches = extra.reaches;
    biped.spec.controls = extra.controls;
    const absl::Status status = BuildRig(biped.skeleton, biped.spec).status();
    EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument) << words.front();
    ExpectNames(status, words);
  };
  const auto bone = [](const BoneSpec& one) { return RigSpec{.full_body = {.bones = {one}}}; };
  const auto effectors = [](const std::vector<EffectorSpec>& all) {
    return RigSpec{.full_body = {.effectors = all}};
  };
  const auto rules = [](const std::vector<ConstraintSpec>& all) {
    return RigSpec{.controls = {.constraints = all}};
  };
  constexpr float kBad = std::numeric_limits<float>::quiet_NaN();
  using enum ConstraintKind;

  expect(bone({"spine9"}), {"full_body.bones[0].joint", "spine9"});
  expect(bone({"spine1", 1.5f}), {"full_body.bones[0].stiffness"});
  expect(bone({.joint = "spine1", .cone_deg = kBad}), {"full_body.bones[0].cone_deg"});
  expect(bone({.joint = "spine1", .hinge = HingeSpec{}}), {"full_body.bones[0].hinge"});
  expect(bone({.joint = "spine1", .hinge = HingeSpec{Vec3::UnitX(), 30, 10}}), {"hinge"});
  expect(effectors({{"nod", "hed"}}), {"full_body.effectors[0].joint", "hed"});
  expect(effectors({{"nod", "head", -1}}), {"full_body.effectors[0].pull_depth"});
  expect(effectors({{"nod", "head"}, {"nod", "neck1"}}), {"effectors[1]", "nod"});
  expect(effectors({{"L_foot_ik", "head"}}), {"effectors[0]", "L_foot_ik"});
  expect({.reaches = {{"bow", {"spine1", "spine9"}}}}, {"reaches[0].joints[1]", "spine9"});
  expect({.reaches = {{"bow", {"spine1"}}}}, {"reaches[0].joints"});
  expect({.reaches = {{"bow", {"spine2", "spine1"}}}}, {"reaches[0].joints"});
  expect({.reaches = {{"bow", {"spine1", "spine2"}, 0}}}, {"reaches[0].iterations"});
  expect({.controls = {.channels = {{"mood", 0, 1}, {"mood", 0, 1}}}}, {"channels[1]", "mood"});
  expect({.controls = {.channels = {{"mood", 0, 1, 2}}}}, {"channels[0].default_value"});
  expect(rules({{"stare", kAim, "head", "toe"}}), {"constraints[0].source", "toe"});
  expect(rules({{"nod", kDrive, "head", {}, {}, Vec3::UnitX(), "mood"}}),
         {"constraints[0].channel", "mood"});
  expect(rules({{"ape", kCopy, "wrist_l", "wrist_r"}, {"mock", kCopy, "wrist_r", "wrist_l"}}),
         {"cycle", "ape", "mock"});
  expect(rules({{"ape", kCopy, "elbow_l", "wrist_r"}, {"mock", kCopy, "elbow_r", "wrist_l"}}),
         {"cycle", "ape", "mock"});
}

TEST(Determinism, HeldControlsGiveTheSameBitsAtEveryWidth) {
  const Recording recording = PlayTogether(HandledPuppets(), 3.5s);
  EXPECT_THAT(recording.traces[0].frames.back().controls, testing::SizeIs(2));
  ExpectSameBitsAtEveryWidth(recording);
}

TEST(Determinism, HeldControlsChangeNoBitOfANeighbour) {
  const std::vector<Scenario> handled = HandledPuppets();
  const Recording together = PlayTogether(handled, 3.5s);
  const Recording free = PlayTogether(Puppets(), 3.5s);
  for (size_t i = 0; i < handled.size(); ++i) {
    const auto matches = [&](const Trace& other) {
      return std::ranges::equal(together.traces[i].frames, other.frames, {}, &Frame::bits,
                                &Frame::bits);
    };
    const bool held = i % 3 == 0;
    EXPECT_EQ(matches(free.traces[i]), !held) << "puppet " << i;
    EXPECT_TRUE(!held || matches(Play(handled[i], 3.5s))) << "puppet " << i << ", alone";
  }
}

}  // namespace
}  // namespace footfall::scenario
