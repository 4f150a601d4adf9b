#include <algorithm>
#include <iterator>

#include "core/simulation/tick/probe_budget.h"
#include "core/simulation/tick/tick.h"

namespace footfall {
namespace {

void GatherResults(const Creature& creature, TickOutputs& outputs) {
  for (const Grip& grip : creature.controller->grips) {
    if (grip.missed_by_m)
      outputs.controls.push_back({creature.id, grip.control, *grip.missed_by_m});
  }
  std::ranges::copy(creature.animator->root_motions, std::back_inserter(outputs.root_motions));
}

}  // namespace

void GatherOutputs(const TickAtHand& tick) {
  tick.watch.Enter(TickStage::kOutputs);
  TickOutputs& outputs = tick.outputs;
  outputs.tick = tick.world.tick;
  outputs.time_s = tick.world.time_s;
  outputs.events.clear();
  outputs.probes.clear();
  outputs.controls.clear();
  outputs.root_motions.clear();
  for (const auto& [troop, lane] : tick.world.roster.by_id()) {
    std::ranges::copy(troop->events.By(lane), std::back_inserter(outputs.events));
    std::ranges::copy(troop->probes.By(lane), std::back_inserter(outputs.probes));
    if ((troop->with_results >> lane & 1) != 0) GatherResults(troop->creatures[lane], outputs);
  }
  RationProbes(tick.inputs.max_probes, tick.world, outputs.probes);
  tick.world.roster.spare_sheets().EndTick();
  tick.watch.Enter(TickStage::kNone);
}

}  // namespace footfall
