// Bad input is refused by name, and harms nothing else.
#include <gmock/gmock.h>

#include <functional>
#include <limits>
#include <string>

#include "core/world/world.h"
#include "tests/scenario/bits.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::SizeIs;

constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();

// Spoils the second creature's input in the last tick. The world must go on exactly as it would
// have if that input had not been sent.
void ExpectFailsAlone(const Recording& recording, const std::string& field,
                      const std::function<void(CreatureInput&)>& spoil) {
  SCOPED_TRACE(field);
  TickInputs spoiled = recording.ticks.back();
  spoil(spoiled.creatures[1]);
  TickInputs left_out = recording.ticks.back();
  left_out.creatures.erase(left_out.creatures.begin() + 1);
  const auto play_ending_with = [&](const TickInputs& last, World& world) {
    TickOutputs outputs;
    for (const TickInputs& tick : recording.ticks) {
      EXPECT_EQ(world.Step(&tick == &recording.ticks.back() ? last : tick, outputs),
                absl::OkStatus());
    }
    return outputs;
  };
  World world;
  World control;
  const TickOutputs outputs = play_ending_with(spoiled, world);
  EXPECT_EQ(BitsOf(outputs), BitsOf(play_ending_with(left_out, control)));
  EXPECT_EQ(world.StateHash(), control.StateHash());
  for (const int other : {0, 2}) {
    EXPECT_EQ(BitsOf(outputs, other + 1), recording.traces[other].frames.back().bits);
  }
  ASSERT_THAT(outputs.failures, SizeIs(1));
  EXPECT_EQ(outputs.failures[0].creature, spoiled.creatures[1].id);
  EXPECT_THAT(std::string(outputs.failures[0].status.message()),
              HasSubstr("creatures[1]." + field));
}

std::string RefusalOf(const std::function<void(std::vector<Joint>&)>& spoil) {
  Creature creature = Biped();
  spoil(creature.skeleton.joints);
  const absl::Status status = BuildRig(creature.skeleton, {}).status();
  EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument);
  return std::string(status.message());
}

TEST(BadInput, BadCreatureFailsAlone) {
  const Scenario walk = Walking(Quadruped(), 1);
  const Recording recording = PlayTogether({walk, walk.As(2), walk.As(3)}, 1.5s);
  const auto expect = std::bind_front(ExpectFailsAlone, std::cref(recording));
  for (const float bad : {kNotANumber, 3e30f}) {
    expect("root.position_m", [=](auto& input) { input.root->position_m.x() = bad; });
    expect("root.yaw_rad", [=](auto& input) { input.root->yaw_rad = bad; });
    expect("velocity_mps", [=](auto& input) { input.velocity_mps = Vec3(0, bad, 0); });
    expect("intent.velocity_mps", [=](auto& input) { input.intent = Intent{{bad, 0, 0}}; });
    expect("style.height", [=](auto& input) { input.style = Style{.height = bad}; });
    expect("style.lameness", [=](auto& input) { input.style = Style{.lameness = {0, bad}}; });
    expect("look_at.target_m", [=](auto& input) { input.look_at = LookAt{Point(0, 0, bad)}; });
    expect("controls[0].weight",
           [=](auto& input) { input.controls = {{.name = "pelvis_fk", .weight = bad}}; });
  }
  expect("id", [](auto& input) { input.id = 77; });
  expect("root.platform", [](auto& input) { input.root->platform = 77; });
}

TEST(BadInput, BadSkeletonIsRefusedByName) {
  EXPECT_THAT(RefusalOf([](auto& joints) { joints[1].parent = 3; }),
              AllOf(HasSubstr("pelvis"), HasSubstr("cycle")));
  EXPECT_THAT(RefusalOf([](auto& joints) { joints[3].name = "spine1"; }),
              AllOf(HasSubstr("spine1"), HasSubstr("duplicate")));
  EXPECT_THAT(RefusalOf([](auto& joints) { joints[2].rest_local.rotation.coeffs().setZero(); }),
              AllOf(HasSubstr("spine1"), HasSubstr("zero quaternion")));
  EXPECT_THAT(RefusalOf([](auto& joints) { joints.resize(kMaxJoints + 1); }),
              HasSubstr("limit is " + std::to_string(kMaxJoints)));
}

}  // namespace
}  // namespace footfall::scenario
