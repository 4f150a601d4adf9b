// The state of a whole world, and of one creature.
#include "core/capi/creature_state.h"
#include "core/capi/world.h"
#include "core/local/saved_world.h"

namespace footfall::capi {

extern "C" {

FootfallStatus footfall_world_hash(FootfallWorld world, uint64_t* hash) {
  return WithSimulated(world, [&](const SimulatedWorld& object) {
    FOOTFALL_RETURN_IF_ERROR(CheckGiven("hash", hash));
    *hash = object.grounded.world.StateHash();
    return absl::OkStatus();
  });
}

FootfallStatus footfall_world_save(FootfallWorld world, const void** bytes, size_t* byte_count) {
  return WithSimulated(world, [&](SimulatedWorld& object) {
    FOOTFALL_RETURN_IF_ERROR(CheckGiven("bytes", bytes));
    FOOTFALL_RETURN_IF_ERROR(CheckGiven("byte_count", byte_count));
    object.saved = SaveWorld(object.grounded, object.inputs.tick().samples);
    *bytes = object.saved.data();
    *byte_count = object.saved.size();
    return absl::OkStatus();
  });
}

FootfallStatus footfall_world_restore(FootfallWorld world, const void* bytes, size_t byte_count,
                                      const FootfallRig* rigs, int32_t rig_count,
                                      const FootfallClip* clips, int32_t clip_count) {
  return WithSimulated(world, [&](SimulatedWorld& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const std::string_view saved, ReadBytes("bytes", bytes, byte_count));
    FOOTFALL_ASSIGN_OR_RETURN(const auto handles, ReadArray("rigs", rigs, rig_count, kMaxHandles));
    std::vector<std::shared_ptr<const Rig>> all_rigs;
    Clips all_clips;
    for (size_t i = 0; i < handles.size(); ++i) {
      FOOTFALL_ASSIGN_OR_RETURN(const RigObject* rig,
                                Find<RigObject>(handles[i], absl::StrCat("rigs[", i, "]")));
      all_rigs.push_back(rig->core_rig);
      all_clips.insert(all_clips.end(), rig->clips.begin(), rig->clips.end());
    }
    FOOTFALL_RETURN_IF_ERROR(FindClips(clips, clip_count, kMaxHandles, all_clips));
    FOOTFALL_RETURN_IF_ERROR(RestoreWorld(saved, all_rigs, all_clips, object.grounded));
    object.NoteRestore();
    return absl::OkStatus();
  });
}

FootfallStatus footfall_world_get_creature_state(FootfallWorld world, uint64_t creature,
                                                 FootfallCreatureState* state) {
  return WithSimulated(world, [&](SimulatedWorld& object) {
    FOOTFALL_RETURN_IF_ERROR(CheckStruct("state", state));
    std::vector<CreatureState> found = object.grounded.States(std::array<CreatureId, 1>{creature});
    if (found.empty()) return NotPosed(creature);
    object.state = std::move(found[0]);
    return WriteState(object.state, object.convention, object.state_probes, state);
  });
}

}  // extern "C"
}  // namespace footfall::capi
