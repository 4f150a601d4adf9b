// Clips that animators made, from their files to the ground.
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "client/assets/model.h"
#include "tests/scenario/clips.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

TEST(Layers, ClipFeetLockAndReportSteps) {
  const std::string path = FOOTFALL_SOURCE_DIR "/../shared/models/fox.glb";
  if (!std::filesystem::exists(path)) GTEST_SKIP() << "no ../shared/models";
  const Model model = LoadModel(path).value();
  const auto found = std::ranges::find_if(
      model.clips, [](const ModelClip& clip) { return clip.source.name == "Walk"; });
  ASSERT_NE(found, model.clips.end());

  Creature fox{.name = "fox", .skeleton = model.skeleton};
  fox.skeleton.joints[0].rest_local.scale *= 0.01f;  // It is in centimetres.
  fox.spec.layers.translating_joints = JointsToTranslate(*fox.Build(), found->source);
  const auto clip = Upload(fox, found->source);
  const auto climb = [&](bool locks) {
    return Play(Walking(fox, clip->speed)
                    .On(Stairs(0.05, 0.25, 5))
                    .AnsweredBy(Late(2))
                    .At(0s, PlayingBase({.clips = {{clip}}, .locks_feet = locks})),
                Seconds(8 / clip->speed));
  };
  const Trace locked = climb(true);
  const double allowed_m = 0.01 * locked.rig->leg_length;
  EXPECT_THAT(WorstSlide(locked.During(2s)), IsUnder(allowed_m));
  const double cycles = locked.frames.back().time.count() / clip->duration_s;
  EXPECT_THAT(FewestPlants(locked), IsOver(0.75 * cycles));
  EXPECT_LT(locked.Events(EventType::kPlant).size(), 1.1 * cycles * locked.leg_count());
  EXPECT_THAT(EventFaults(locked), testing::IsEmpty());
  EXPECT_THAT(WorstSlide(climb(false).During(2s)), IsOver(2 * allowed_m));
}

// At the clip's own speed, and at a person's size.
void ExpectOnePlantACycle(const Model& model, const ClipSource& source) {
  SCOPED_TRACE(model.name + " " + source.name);
  Creature creature{.name = model.name, .skeleton = model.skeleton};
  creature.spec.layers.translating_joints = JointsToTranslate(*creature.Build(), source);
  const auto clip = Upload(creature, source);
  if (clip->speed == 0) return;  // Its feet never move.
  const float scale = 0.8f / creature.Build()->leg_length;
  const auto rig = creature.Build();
  World world;
  TickOutputs outputs;
  TickInputs tick = {.dt_s = 1.0 / 60, .spawns = {{.id = 1, .rig = rig, .scale = scale}}};
  std::vector<std::vector<double>> plants_s(rig->spec.legs.size());
  for (int i = 0; world.time_s() < 2 + 5 * clip->duration_s; ++i) {
    tick.creatures = {
        {.id = 1, .root = Root{(clip->way * clip->speed * scale).cast<double>() * i * tick.dt_s}}};
    if (i == 0) tick.creatures[0].base = BaseLayer{.clips = {{clip}}};
    StepOrThrow(world, tick, outputs);
    tick.spawns.clear();
    for (const Event& event : outputs.events) {
      if (event.type == EventType::kPlant && event.time_s > 2)
        plants_s[event.leg].push_back(event.time_s);
    }
  }
  // A clip may hold several cycles.
  for (const std::vector<double>& times_s : plants_s) {
    ASSERT_GE(times_s.size(), 4);
    EXPECT_NEAR(times_s.size(), plants_s[0].size(), 1);
    const double cycle_s =
        (times_s.back() - times_s.front()) / static_cast<double>(times_s.size() - 1);
    for (size_t i = 1; i < times_s.size(); ++i)
      EXPECT_NEAR(times_s[i] - times_s[i - 1], cycle_s, 0.15 * cycle_s);
  }
}

TEST(Alive, ClipFootPlantsOnceACycle) {
  const std::filesystem::path shared = FOOTFALL_SOURCE_DIR "/../shared";
  if (!std::filesystem::exists(shared / "hard-models")) GTEST_SKIP() << "no ../shared/hard-models";
  int clips = 0;
  for (const char* folder : {"models", "hard-models"}) {
    for (const auto& entry : std::filesystem::directory_iterator(shared / folder)) {
      const std::filesystem::path& file = entry.path();
      if (file.extension() != ".glb" && file.extension() != ".fbx") continue;
      const Model model = LoadModel(file).value();
      if (BuildRig(model.skeleton, {}).value().spec.legs.empty()) continue;
      for (const ModelClip& clip : model.clips) {
        const std::string name = absl::AsciiStrToLower(clip.source.name);
        if (!absl::StrContains(name, "walk") && !absl::StrContains(name, "run")) continue;
        ExpectOnePlantACycle(model, clip.source);
        ++clips;
      }
    }
  }
  EXPECT_GT(clips, 15);
}

}  // namespace
}  // namespace footfall::scenario
