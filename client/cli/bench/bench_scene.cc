#include "client/cli/bench/bench_scene.h"

#include <utility>

#include "client/cli/bench/bench_models.h"
#include "client/cli/bench/gait_clips.h"
#include "client/cli/scene/hills.h"
#include "client/cli/scene/rig_variants.h"
#include "client/cli/scene/stairs.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

absl::StatusOr<std::unique_ptr<Ground>> BuildBenchGround(BenchGround ground, const Crowd& crowd,
                                                         float leg_m) {
  if (ground == BenchGround::kStairs) return BuildGround(StairMesh(crowd.Area(), leg_m));
  if (ground == BenchGround::kMesh) return BuildGround(HillMesh(crowd.Area(), leg_m));
  return BuildGround(crowd.Terrain());
}

}  // namespace

absl::StatusOr<BenchScene> MakeBenchScene(const BenchSceneOptions& options) {
  FOOTFALL_ASSIGN_OR_RETURN(const ModelAndSpec loaded,
                            LoadBenchModel(options.model, options.spec_path));
  const auto rigs = BuildVariants(loaded.model.skeleton, options.rigs, loaded.spec);
  FOOTFALL_RETURN_IF_ERROR(NameRigFiles(rigs.status(), options.model, options.spec_path));
  FOOTFALL_RETURN_IF_ERROR(CheckCanWalk(options.model, *rigs->front()));

  BenchScene scene = {Crowd(*rigs, options.creatures,
                            options.steered ? BodyMode::kSteered : BodyMode::kPlaced,
                            options.ground == BenchGround::kStairs ? StairRampHeight : HillHeight)};
  if (options.still) scene.crowd.StandStill();
  FOOTFALL_ASSIGN_OR_RETURN(
      scene.ground, BuildBenchGround(options.ground, scene.crowd, rigs->front()->leg_length));
  for (const std::shared_ptr<const Rig>& rig : *rigs) {
    CreatureInput& input = scene.first_inputs[rig->id];
    input.detail = options.detail;
    if (options.clips) {
      FOOTFALL_ASSIGN_OR_RETURN(input.base, CaptureGaitClips(rig));
    }
  }
  return scene;
}

}  // namespace footfall
