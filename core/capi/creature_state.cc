#include "core/capi/creature_state.h"

namespace footfall::capi {

absl::StatusOr<CreatureState> ReadState(const FootfallCreatureState* pointer,
                                        Convention convention) {
  constexpr int kMaxStateProbes = 65'536;
  FOOTFALL_ASSIGN_OR_RETURN(const auto given,
                            ReadStruct("state", pointer, footfall_default_creature_state()));
  FOOTFALL_ASSIGN_OR_RETURN(const std::string_view snapshot,
                            ReadBytes("snapshot", given.snapshot, given.snapshot_bytes));
  if (!std::isfinite(given.time_s)) return FieldError("time_s", "not finite");
  CreatureState state = {given.creature, given.time_s, std::string(snapshot)};
  FOOTFALL_RETURN_IF_ERROR(ReadEach("probes", given.probes, given.probe_count, kMaxStateProbes,
                                    footfall_default_probe(), [&](const FootfallProbe& probe) {
                                      state.probes.push_back(ToCore(convention, FromC(probe)));
                                      return absl::OkStatus();
                                    }));
  return state;
}

absl::Status WriteState(const CreatureState& state, Convention convention,
                        OutputList<FootfallProbe>& probes, FootfallCreatureState* pointer) {
  FOOTFALL_ASSIGN_OR_RETURN(auto filled,
                            ReadStruct("state", pointer, footfall_default_creature_state()));
  FOOTFALL_RETURN_IF_ERROR(CheckSize<FootfallProbe>("state.probes", filled.probe_size));
  filled.creature = state.creature;
  filled.time_s = state.time_s;
  filled.snapshot = state.snapshot.data();
  filled.snapshot_bytes = state.snapshot.size();
  filled.probe_count = static_cast<int32_t>(state.probes.size());
  filled.probes = probes.Fill(filled.probe_size, state.probes,
                              [&](const Probe& probe) { return ToC(FromCore(convention, probe)); });
  return WriteStruct("state", filled, pointer);
}

}  // namespace footfall::capi
