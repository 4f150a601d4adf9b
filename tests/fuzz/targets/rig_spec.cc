#include "core/rig/spec/spec_json.h"
#include "core/status_macros.h"
#include "tests/fuzz/targets/cast.h"
#include "tests/fuzz/targets/promises.h"
#include "tests/fuzz/targets/targets.h"

namespace footfall::fuzz {
namespace {

// For the first of the cast's skeletons that the spec fits.
absl::StatusOr<Rig> BuildForAnySkeleton(const RigSpec& spec) {
  absl::StatusOr<Rig> rig;
  for (const auto& other : TheCast().rigs) {
    rig = BuildRig(other->skeleton, spec);
    if (rig.ok()) break;
  }
  return rig;
}

}  // namespace

absl::Status TryRigSpec(std::string_view json) {
  FOOTFALL_ASSIGN_OR_RETURN(const RigSpec spec, ReadSpecJson({json.data(), json.size()}));
  FOOTFALL_ASSIGN_OR_RETURN(Rig built, BuildForAnySkeleton(spec));
  const std::vector rigs = {std::make_shared<const Rig>(std::move(built))};
  Require(BuildRig(rigs[0]->skeleton, rigs[0]->spec).status(),
          "a rig can be built again from its full spec, as an archive's is");

  const bool walks = !rigs[0]->soles.empty();
  World world;
  TickOutputs outputs;
  TickInputs inputs = {.dt_s = 0.1};
  inputs.spawns = {
      {.id = 1, .rig = rigs[0], .mode = walks ? BodyMode::kSteered : BodyMode::kPlaced}};
  if (walks) inputs.creatures = {{.id = 1, .intent = Intent{{0.5f, 0, 1}}}};
  for (int tick = 0; tick < 4; ++tick) {
    Require(world.Step(inputs, outputs), "a world ticks");
    RequireFinite(outputs);
    inputs.spawns.clear();
    CastOnGround(*TheCast().ground->solid, outputs.probes, inputs.samples);
  }
  Require(World().Restore(world.Save(), rigs).status(), "a rig's creature can be restored");
  return absl::OkStatus();
}

}  // namespace footfall::fuzz
