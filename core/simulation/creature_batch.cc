#include "core/simulation/creature_batch.h"

#include <algorithm>

#include "core/simulation/goals/goals.h"

namespace footfall {
namespace {

constexpr int kSettlingTicks = 30;

// Room for a busy tick, for each leg of the rig, of which at least four are counted.
constexpr size_t kEventsPerLeg = 4;
constexpr size_t kProbesPerLeg = 16;

size_t RoomFor(size_t per_leg, const CreatureBatch& batch) {
  return per_leg * std::max<size_t>(batch.block.pose_rig->legs.size(), 4);
}

template <typename T>
void Refit(std::vector<T>& items, size_t room) {
  std::vector<T> fitted;
  fitted.reserve(room);
  fitted = items;
  items.swap(fitted);
}

}  // namespace

std::unique_ptr<CreatureBatch> NewBatch(const Rig& rig) {
  auto batch = std::make_unique<CreatureBatch>();
  batch->block = RestingBlock(rig);
  return batch;
}

void TrimAfterSpawns(CreatureBatch& batch) {
  if (batch.ticks_since_spawn > kSettlingTicks || batch.ticks_since_spawn++ < kSettlingTicks)
    return;
  Refit(batch.events.items, RoomFor(kEventsPerLeg, batch));
  Refit(batch.probes.items, RoomFor(kProbesPerLeg, batch));
}

}  // namespace footfall
