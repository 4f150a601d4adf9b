#include "core/creature_file/creature_file.h"

#include "core/status_macros.h"
#include "tests/fuzz/targets/cast.h"
#include "tests/fuzz/targets/mending.h"
#include "tests/fuzz/targets/promises.h"
#include "tests/fuzz/targets/targets.h"

namespace footfall::fuzz {

absl::Status TryCreatureFile(std::string_view bytes) {
  FOOTFALL_ASSIGN_OR_RETURN(const CreatureSource source, ReadCreatureFile(MendSnapshot(bytes)));
  // Long clips are slow, and reach no more code than short ones.
  const auto only_short = [](size_t frame_bytes) {
    return frame_bytes < 1 << 20 ? absl::OkStatus() : absl::ResourceExhaustedError("a long clip");
  };
  FOOTFALL_ASSIGN_OR_RETURN(const CreatureAssets creature, BuildCreature(source, only_short));
  const absl::StatusOr<CreatureAssets> again = LoadCreatureFile(WriteCreatureFile(source));
  Require(again.status(), "what was read can be written and loaded again");
  Require(again->rig->id == creature.rig->id, "a rig keeps its id when it is written again");

  TickInputs inputs = {.dt_s = 0.1, .spawns = {{.id = 1, .rig = creature.rig}}};
  for (const std::shared_ptr<const Clip>& clip : creature.clips) {
    const CreatureId id = inputs.spawns.size() + 1;
    inputs.spawns.push_back({.id = id, .rig = creature.rig});
    inputs.creatures.push_back(
        {.id = id, .base = BaseLayer{.clips = {{clip}}}, .actions = {{.clip = clip}}});
  }
  World world;
  TickOutputs outputs;
  for (int tick = 0; tick < 3; ++tick) {
    Require(world.Step(inputs, outputs), "a world ticks");
    RequireFinite(outputs);
    inputs.spawns.clear();
  }
  return absl::OkStatus();
}

std::vector<std::string> MakeCreatureFiles() {
  std::vector<std::string> files;
  for (const SourcedClip& clip : TheCast().sourced_clips) {
    const std::shared_ptr<const Rig> rig = TheCast().RigOf(clip.clip->rig).value();
    files.push_back(WriteCreatureFile({rig->skeleton, rig->spec, rig->doubts, {*clip.source}}));
  }
  return files;
}

}  // namespace footfall::fuzz
