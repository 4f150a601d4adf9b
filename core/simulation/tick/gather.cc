#include <algorithm>
#include <iterator>

#include "core/prefetch.h"
#include "core/simulation/tick/probe_budget.h"
#include "core/simulation/tick/tick.h"

namespace footfall {
namespace {

void GatherResults(const Creature& creature, TickOutputs& outputs) {
  for (const ControlTarget& control_target : creature.controller->control_targets) {
    if (control_target.missed_by_m)
      outputs.controls.push_back(
          {creature.id, control_target.control, *control_target.missed_by_m});
  }
  std::ranges::copy(creature.animator->root_motions, std::back_inserter(outputs.root_motions));
}

// A batch comes before its lists, as it says where those are.
FOOTFALL_ALWAYS_INLINE inline void PrefetchAhead(std::span<const CreatureSlot> slots, size_t rank) {
  constexpr size_t kAhead = kBlockSize;
  if (rank + 2 * kAhead >= slots.size()) return;
  if (const auto& [batch, lane] = slots[rank + 2 * kAhead]; lane == 0) {
    PrefetchEach(batch->with_results, batch->events, batch->probes);
  }
  if (const auto& [batch, lane] = slots[rank + kAhead]; lane == 0) {
    Prefetch<Event>(batch->events.items);
    Prefetch<Probe>(batch->probes.items);
  }
}

}  // namespace

void GatherOutputs(const TickContext& tick) {
  tick.watch.Enter(TickStage::kOutputs);
  TickOutputs& outputs = tick.outputs;
  outputs.tick = tick.world.tick;
  outputs.time_s = tick.world.time_s;
  outputs.events.clear();
  outputs.probes.clear();
  outputs.controls.clear();
  outputs.root_motions.clear();
  const std::span<const CreatureSlot> slots = tick.world.store.by_id();
  for (size_t rank = 0; rank < slots.size(); ++rank) {
    PrefetchAhead(slots, rank);
    const auto& [batch, lane] = slots[rank];
    std::ranges::copy(batch->events.By(lane), std::back_inserter(outputs.events));
    std::ranges::copy(batch->probes.By(lane), std::back_inserter(outputs.probes));
    if ((batch->with_results >> lane & 1) != 0) GatherResults(batch->creatures[lane], outputs);
  }
  ApplyProbeBudget(tick.inputs.max_probes, tick.world, outputs.probes);
  tick.world.store.buffer_pool().EndTick();
  tick.watch.Enter(TickStage::kNone);
}

}  // namespace footfall
