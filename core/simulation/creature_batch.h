// The creatures of one block: the unit of work of a thread.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/pose/block.h"
#include "core/simulation/creature.h"

namespace footfall {

// What the serial stages need of a creature once it has its inputs, so that they need not fetch it.
struct CreatureSummary {
  Sighting head;
  float range_m = 0;  // Of its own sight.
  DetailLevel solved = DetailLevel::kFull;
  bool hidden = false;
};

// What a batch's creatures said in this tick, lane after lane.
template <typename T>
struct LaneOutputs {
  std::span<const T> By(int lane) const {
    return {items.data() + starts[lane], items.data() + starts[lane + 1]};
  }
  std::span<T> By(int lane) {
    return {items.data() + starts[lane], items.data() + starts[lane + 1]};
  }

  void Clear() {
    items.clear();
    starts = {};
  }

  // What has been added to `items` since the last call goes after all that the lane said before.
  void EndTurn(int lane) {
    const auto added = static_cast<uint32_t>(items.size()) - starts.back();
    if (added == 0) return;
    std::rotate(items.begin() + starts[lane + 1], items.begin() + starts.back(), items.end());
    for (int later = lane + 1; later <= kBlockSize; ++later) starts[later] += added;
  }

  void EraseIf(int lane, const auto& unwanted) {
    const auto end = items.begin() + starts[lane + 1];
    const auto kept_end = std::remove_if(items.begin() + starts[lane], end, unwanted);
    const auto erased = static_cast<uint32_t>(end - kept_end);
    items.erase(kept_end, end);
    for (int later = lane + 1; later <= kBlockSize; ++later) starts[later] -= erased;
  }

  std::vector<T> items;
  std::array<uint32_t, kBlockSize + 1> starts = {};
};

// An input or a sample that was refused, by its place among both.
struct Refusal {
  size_t place = 0;
  Failure failure;
};

inline constexpr uint32_t kNoInput = UINT32_MAX;

struct CreatureBatch {
  std::vector<Creature> creatures;              // One for each lane in use.
  std::array<uint32_t, kBlockSize> ranks = {};  // Their places among the world's, by id.
  int ticks_since_spawn = 0;                    // It stops counting after a few.
  bool at_ease = false;  // Every lane of the block already holds the pose of one that only steps.

  // These last for one tick.
  uint32_t first_input = kNoInput;  // See `WorldState::queued_inputs`.
  uint32_t with_results = 0;        // Bit i: lane i holds a control, or has root motion.
  std::vector<Refusal> refusals;
  LaneOutputs<Event> events;
  LaneOutputs<Probe> probes;
  std::array<CreatureSummary, kBlockSize> summaries;

  Block block;
};

std::unique_ptr<CreatureBatch> NewBatch(const Rig& rig);

// Called in each tick. New creatures ask about all of their feet at once, and a little later this
// frees the room that those probes took.
void TrimAfterSpawns(CreatureBatch& batch);

}  // namespace footfall
