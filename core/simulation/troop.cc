#include "core/simulation/troop.h"

#include <algorithm>

#include "core/simulation/goals/goals.h"

namespace footfall {
namespace {

constexpr int kSettlingTicks = 30;

// Room for a busy tick, for each leg of the rig, of which at least four are counted.
constexpr size_t kEventsPerLeg = 4;
constexpr size_t kProbesPerLeg = 16;

size_t RoomFor(size_t per_leg, const Troop& troop) {
  return per_leg * std::max<size_t>(troop.resting_legs.size(), 4);
}

template <typename T>
void Refit(std::vector<T>& items, size_t room) {
  std::vector<T> fitted;
  fitted.reserve(room);
  fitted = items;
  items.swap(fitted);
}

}  // namespace

std::unique_ptr<Troop> NewTroop(const Rig& rig, std::span<const LegGoals> resting_legs) {
  auto troop = std::make_unique<Troop>();
  troop->block = RestingBlock(rig);
  troop->resting_legs = resting_legs;
  return troop;
}

void TrimAfterSpawns(Troop& troop) {
  if (troop.ticks_since_spawn > kSettlingTicks || troop.ticks_since_spawn++ < kSettlingTicks)
    return;
  Refit(troop.events.items, RoomFor(kEventsPerLeg, troop));
  Refit(troop.probes.items, RoomFor(kProbesPerLeg, troop));
}

}  // namespace footfall
