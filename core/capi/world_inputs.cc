// The inputs that are a world's, and not one creature's.
#include "core/capi/world.h"

namespace footfall::capi {

extern "C" {

FootfallStatus footfall_world_spawn(FootfallWorld world, const FootfallSpawn* spawn) {
  return WithWorld(world, [&](WorldObject& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto given,
                              ReadStruct("spawn", spawn, footfall_default_spawn()));
    FOOTFALL_ASSIGN_OR_RETURN(const BodyMode mode,
                              ReadEnum("mode", given.mode, BodyMode::kSteered));
    FOOTFALL_ASSIGN_OR_RETURN(const RigObject* rig, Find<RigObject>(given.rig));
    if (rig->convention != object.convention)
      return FieldError("rig", "is in another convention than the world");
    const Spawn read = {given.creature, rig->core_rig, FromC(given.root), given.scale, mode};
    return object.inputs.Add(ToCore(object.convention, read));
  });
}

FootfallStatus footfall_world_despawn(FootfallWorld world, uint64_t creature) {
  return WithWorld(world, [&](WorldObject& object) { return object.inputs.Despawn(creature); });
}

FootfallStatus footfall_world_add_samples(FootfallWorld world, const FootfallSample* samples,
                                          int32_t count) {
  return WithWorld(world, [&](WorldObject& object) {
    std::vector<Sample>& waiting = object.inputs.tick().samples;
    const size_t before = waiting.size();
    absl::Status status = ReadEach("samples", samples, count, kMaxWaitingInputs,
                                   footfall_default_sample(), [&](const FootfallSample& given) {
                                     FOOTFALL_ASSIGN_OR_RETURN(
                                         const Sample sample, ReadSample(given, object.convention));
                                     return object.inputs.Add(sample);
                                   });
    if (!status.ok()) waiting.resize(before);
    return status;
  });
}

FootfallStatus footfall_world_set_platform(FootfallWorld world, const FootfallPlatform* platform) {
  return WithWorld(world, [&](WorldObject& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto given,
                              ReadStruct("platform", platform, footfall_default_platform()));
    const Platform read = ToCore(
        object.convention, Platform{given.id, FromC(given.position_m), FromC(given.rotation)});
    return object.inputs.Add(read);
  });
}

FootfallStatus footfall_world_remove_platform(FootfallWorld world, uint32_t platform) {
  return WithWorld(world,
                   [&](WorldObject& object) { return object.inputs.RemovePlatform(platform); });
}

FootfallStatus footfall_world_add_stimulus(FootfallWorld world, const FootfallStimulus* stimulus) {
  return WithWorld(world, [&](WorldObject& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto given,
                              ReadStruct("stimulus", stimulus, footfall_default_stimulus()));
    Stimulus read = ToCore(object.convention, Stimulus{given.id, FromC(given.position_m),
                                                       given.kind, given.living, given.hidden});
    if (given.lifetime_s != 0) read.lifetime_s = given.lifetime_s;
    return object.inputs.Add(read);
  });
}

}  // extern "C"
}  // namespace footfall::capi
