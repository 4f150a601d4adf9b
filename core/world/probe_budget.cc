#include "core/world/probe_budget.h"

namespace footfall {

void RationProbes(uint32_t most, WorldState& /*world*/, std::vector<Probe>& probes) {
  if (most != 0 && probes.size() > most) probes.resize(most);
}

}  // namespace footfall
