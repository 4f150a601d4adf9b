#include "core/simulation/tick/probe_budget.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "core/math/bounded.h"
#include "core/simulation/tick/deferral.h"

namespace footfall {
namespace {

// A probe's rank is its place in the queue, from 0 at the front. Ranks are few enough to count, so
// the queue needs no sorting and no memory.
constexpr int kProbeRanks = 4096;
constexpr float kRanksPerSecond = 100;
constexpr float kLeastUrgentS = 1.5f;
// Each further tick of waiting is worth a rank. Any sooner, and all would be served as they came.
constexpr int kUsualWaitTicks = 30;

int RankOfProbe(const Creature& creature, const ProbeWaits::Ticks& waits, uint64_t probe) {
  const float sooner_s =
      Bounded(kLeastUrgentS - NeededIn(creature, probe), 0.0f, kProbeRanks / kRanksPerSecond);
  const int overdue = std::max(waits[WaiterOf(probe)] - kUsualWaitTicks, 0);
  const int urgency = static_cast<int>(sooner_s * kRanksPerSecond) + overdue;
  return std::max(kProbeRanks - 1 - urgency, 0);
}

// Calls `visit` with each creature that asked, and its probes.
void ForEachAsker(const CreatureStore& store, std::span<Probe> probes, const auto& visit) {
  for (auto first = probes.begin(); first != probes.end();) {
    const auto last = std::find_if(
        first, probes.end(), [&](const Probe& probe) { return probe.creature != first->creature; });
    visit(*store.Find(first->creature), std::span(first, last));
    first = last;
  }
}

// Lets through every probe before a rank, and so many of that rank.
struct ProbeGate {
  bool Admit(int rank) {
    if (rank != last_rank || room == 0) return rank < last_rank;
    --room;
    return true;
  }

  int last_rank = 0;
  uint32_t room = 0;
};

// There are more probes than `most`.
ProbeGate GateFor(uint32_t most, const CreatureStore& store, std::span<Probe> probes) {
  std::array<uint32_t, kProbeRanks> counts = {};
  ForEachAsker(store, probes, [&](const Creature& creature, std::span<const Probe> asked) {
    for (const Probe& probe : asked)
      ++counts[RankOfProbe(creature, creature.prober.waits->ticks, probe.id)];
  });
  ProbeGate gate = {.room = most};
  while (counts[gate.last_rank] <= gate.room) gate.room -= counts[gate.last_rank++];
  return gate;
}

// Clears the id of each probe that has to wait.
void PassThrough(ProbeGate& gate, Creature& creature, std::span<Probe> asked) {
  const ProbeWaits::Ticks before = creature.prober.waits->ticks;
  ProbeWaits::Ticks waits = before;
  for (const Probe& probe : asked) {
    waits[WaiterOf(probe.id)] = std::min(before[WaiterOf(probe.id)] + 1, kProbeRanks);
  }
  for (Probe& probe : asked) {
    if (gate.Admit(RankOfProbe(creature, before, probe.id))) {
      waits[WaiterOf(probe.id)] = 0;
    } else {
      Defer(creature, std::exchange(probe.id, 0));
    }
  }
  if (waits != before) creature.prober.waits.Edit().ticks = waits;
}

}  // namespace

void ApplyProbeBudget(uint32_t most, WorldState& world, std::vector<Probe>& probes) {
  if (most == 0) return;
  ProbeGate gate =
      probes.size() > most ? GateFor(most, world.store, probes) : ProbeGate{kProbeRanks};
  ForEachAsker(world.store, probes, [&](Creature& creature, std::span<Probe> asked) {
    PassThrough(gate, creature, asked);
  });
  std::erase_if(probes, [](const Probe& probe) { return probe.id == 0; });
}

}  // namespace footfall
