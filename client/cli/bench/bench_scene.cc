#include "client/cli/bench/bench_scene.h"

#include <utility>

#include "client/cli/bench/bench_models.h"
#include "client/cli/bench/gait_clips.h"
#include "client/cli/scene/hills.h"
#include "client/cli/scene/ridges.h"
#include "client/cli/scene/rig_variants.h"
#include "client/cli/scene/stairs.h"
#include "core/field_errors.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

absl::StatusOr<std::unique_ptr<Ground>> BuildBenchGround(const BenchSceneOptions& options,
                                                         const Crowd& crowd) {
  const float leg_m = crowd.leg_m();
  if (options.move == CrowdMove::kClimb) return BuildGround(RidgeMesh(crowd.Area(), leg_m));
  if (options.ground == BenchGround::kStairs) return BuildGround(StairMesh(crowd.Area(), leg_m));
  if (options.ground == BenchGround::kMesh) return BuildGround(HillMesh(crowd.Area(), leg_m));
  return BuildGround(crowd.Terrain());
}

absl::Status CheckBenchMove(const BenchSceneOptions& options, const Rig& rig) {
  const bool climbs = options.move == CrowdMove::kClimb;
  if (options.steered && (climbs || options.move == CrowdMove::kLeap)) {
    return FieldError("--move", "climbers and leapers are placed, so leave out --steered");
  }
  if (climbs && options.ground != BenchGround::kHills) {
    return FieldError("--move", "climbers have ridges of their own, so leave out --ground");
  }
  if (options.move == CrowdMove::kSlither && !Slithers(rig)) {
    return FieldError("--move", "only a long body without legs slithers, as --model snake does");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<BenchScene> MakeBenchScene(const BenchSceneOptions& options) {
  const char* usual = options.move == CrowdMove::kSlither ? "snake" : "quadruped";
  const std::string model = options.model.empty() ? usual : options.model;
  FOOTFALL_ASSIGN_OR_RETURN(const ModelAndSpec loaded, LoadBenchModel(model, options.spec_path));
  const auto rigs = BuildVariants(loaded.model.skeleton, options.rigs, loaded.spec);
  FOOTFALL_RETURN_IF_ERROR(NameRigFiles(rigs.status(), model, options.spec_path));
  FOOTFALL_RETURN_IF_ERROR(CheckCanWalk(model, *rigs->front()));
  FOOTFALL_RETURN_IF_ERROR(CheckBenchMove(options, *rigs->front()));

  BenchScene scene = {
      Crowd(*rigs, options.creatures, options.steered ? BodyMode::kSteered : BodyMode::kPlaced,
            options.ground == BenchGround::kStairs ? StairRampHeight : HillHeight),
      options.move};
  if (options.still || IsOnTheSpot(options.move)) scene.crowd.StandStill();
  FOOTFALL_ASSIGN_OR_RETURN(scene.ground, BuildBenchGround(options, scene.crowd));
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
