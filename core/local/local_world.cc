#include "core/local/local_world.h"

#include <utility>
#include <vector>

#include "core/convention/convert.h"
#include "core/status_macros.h"

namespace footfall {

absl::Status LocalWorld::UploadGround(std::span<const GroundPart> parts) {
  FOOTFALL_ASSIGN_OR_RETURN(
      grounded_.ground, BuildGround(ToCore(convention_, std::vector(parts.begin(), parts.end()))));
  return absl::OkStatus();
}

absl::Status LocalWorld::Tick(TickInputs inputs, TickResult& result,
                              std::span<const CreatureId> wanted_states, ParallelFor parallel_for) {
  std::vector<Failure> refused;
  const auto find_rig = [this](Spawn& spawn) { return assets_.FindRig(spawn); };
  const auto find_clips = [this](CreatureInput& input) { return assets_.FindClips(input); };
  RefuseFailing("spawns", inputs.spawns, find_rig, refused);
  RefuseFailing("creatures", inputs.creatures, find_clips, refused);
  inputs = ToCore(convention_, std::move(inputs));
  FOOTFALL_RETURN_IF_ERROR(grounded_.Step(inputs, refused, parallel_for));

  assets_.Read(grounded_.outputs, world().platforms(), result);
  for (const Probe& probe : grounded_.open_probes()) {
    result.probes.push_back(FromCore(convention_, probe));
  }
  result.states = grounded_.States(wanted_states);
  for (CreatureState& state : result.states) state.probes = FromCore(convention_, state.probes);
  return absl::OkStatus();
}

absl::Status LocalWorld::Restore(std::string_view snapshot) {
  return grounded_.Restore(snapshot, assets_.rigs(), assets_.clips()).status();
}

absl::Status LocalWorld::Check(const CreatureState& state) const {
  World trial;
  FOOTFALL_RETURN_IF_ERROR(trial.Restore(state.snapshot, assets_.rigs(), assets_.clips()).status());
  if (trial.Inspect(state.creature)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("the state is not of creature ", state.creature));
}

}  // namespace footfall
