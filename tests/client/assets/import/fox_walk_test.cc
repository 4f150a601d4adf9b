// A clip that an animator made, from its file to the ground.
#include <filesystem>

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

}  // namespace
}  // namespace footfall::scenario
