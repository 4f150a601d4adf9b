// Clips, and orders about them, that are refused.
#include <limits>

#include "core/world/world.h"
#include "tests/scenario/clips.h"
#include "tests/scenario/measurement.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

using testing::AllOf;
using testing::HasSubstr;

ClipSource Nod() {
  return {
      .name = "nod",
      .tracks = {Swinging("head", Vec3::UnitX(), 1s, [](Seconds time) { return time.count(); })}};
}

std::string ClipRefusal(const std::function<void(ClipSource&)>& spoil) {
  ClipSource source = Nod();
  spoil(source);
  return std::string(BuildClip(*Biped().Build(), source).status().message());
}

TEST(Layers, BadClipIsRefusedByName) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THAT(ClipRefusal([](auto& clip) {
                clip.tracks.push_back({"Wing.L"}), clip.tracks.push_back({"Wing.R"});
              }),
              AllOf(HasSubstr("another skeleton"), HasSubstr("\"Wing.L\", \"Wing.R\"")));
  EXPECT_THAT(ClipRefusal([](auto& clip) { clip.tracks[0].rotation_times_s[4] = 0; }),
              AllOf(HasSubstr("tracks[0].rotation_times_s[4]"), HasSubstr("sorted")));
  EXPECT_THAT(ClipRefusal([](auto& clip) { clip.tracks[0].rotation_times_s[4] = kNan; }),
              HasSubstr("not finite"));
  EXPECT_THAT(ClipRefusal([](auto& clip) { clip.tracks[0].rotations[2].x() = kNan; }),
              HasSubstr("tracks[0].rotations: not finite"));
  EXPECT_THAT(ClipRefusal([](auto& clip) { clip.tracks[0].rotations.pop_back(); }),
              HasSubstr("31 times for 30 keys"));
  EXPECT_THAT(ClipRefusal([](auto& clip) { clip.tracks.push_back(clip.tracks[0]); }),
              HasSubstr("has a track already"));
  EXPECT_THAT(ClipRefusal([](auto& clip) {
                clip.markers = {{"late", 2}};
              }),
              HasSubstr("markers[0].time_s"));
  EXPECT_THAT(ClipRefusal([](auto& clip) { clip.duration_s = 2 * kMaxClipS; }),
              HasSubstr("duration_s"));
  EXPECT_THAT(ClipRefusal([](auto& clip) { clip.tracks[0].rotations.resize(kMaxClipKeys + 1); }),
              HasSubstr("the limit is"));
  EXPECT_THAT(ClipRefusal([](auto& clip) { clip.tracks.clear(); }), HasSubstr("no key"));
}

TEST(Layers, MovedJointMustBeDeclared) {
  Creature biped = Biped();
  ClipSource source = Nod();
  source.tracks[0].translation_times_s = {0};
  source.tracks[0].translations = {{0, 0.2f, 0}};
  EXPECT_THAT(std::string(BuildClip(*biped.Build(), source).status().message()),
              AllOf(HasSubstr("\"head\""), HasSubstr("layers.translating_joints")));

  biped.spec.layers.translating_joints = JointsToTranslate(*biped.Build(), source);
  const Trace trace =
      Play(Standing(biped).At(0s, PlayingBase({.clips = {{Upload(biped, source)}}})), 1s);
  EXPECT_NEAR(
      (trace.At(trace.frames.back(), "head") - trace.At(trace.frames.back(), "neck2")).norm(), 0.2,
      1e-5);
}

TEST(Layers, BadOrderFailsAlone) {
  const auto clip = Upload(Biped(), Nod());
  const auto refusal = [&](CreatureInput input) {
    input.id = 1;
    TickOutputs outputs;
    EXPECT_EQ(World().Step({.spawns = {{.id = 1, .rig = Biped().Build()}}, .creatures = {input}},
                           outputs),
              absl::OkStatus());
    return outputs.failures.empty() ? "" : std::string(outputs.failures[0].status.message());
  };
  EXPECT_EQ(refusal({.actions = {{.clip = clip}}}), "");
  EXPECT_THAT(refusal({.actions = {{.clip = Upload(Dog(), Nod())}}}),
              HasSubstr("\"nod\" was built for another rig"));
  EXPECT_THAT(refusal({.actions = {{.slot = kActionSlots, .clip = clip}}}),
              HasSubstr("actions[0].slot"));
  EXPECT_THAT(refusal({.actions = {{.clip = clip, .start_s = 2}}}),
              HasSubstr("actions[0].start_s"));
  EXPECT_THAT(refusal({.actions = {{.clip = clip, .mask = {{"Spine1"}}}}}),
              HasSubstr("did you mean \"spine1\""));
  EXPECT_THAT(refusal({.base = BaseLayer{.clips = {{clip}}, .takes_poses = true}}),
              HasSubstr("not both"));
  EXPECT_THAT(refusal({.pose = {0, 0, 0, 1, 0, 0, 0}}), HasSubstr("base.takes_poses"));
  EXPECT_THAT(refusal({.base = BaseLayer{.takes_poses = true}, .pose = {0, 0, 0, 1}}),
              HasSubstr("4 floats"));
}

}  // namespace
}  // namespace footfall::scenario
