// The creatures of one block: the unit of work of a thread.
#pragma once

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
  void EndLane(int lane) { starts[lane + 1] = static_cast<uint32_t>(items.size()); }

  // After all that the lane has said, when the later lanes have spoken too.
  void Append(int lane, const T& item) {
    items.insert(items.begin() + starts[lane + 1], item);
    for (int later = lane + 1; later <= kBlockSize; ++later) ++starts[later];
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
  std::span<const LegGoals> resting_legs;       // Its rig group's.
  int ticks_since_spawn = 0;                    // It stops counting after a few.
  bool at_ease = false;  // Every lane of the block already holds the pose of one that only steps.

  // These last for one tick.
  uint32_t first_input = kNoInput;  // See `WorldState::next_input`.
  uint32_t with_results = 0;        // Bit i: lane i holds a control, or has root motion.
  std::vector<Refusal> refusals;
  LaneOutputs<Event> events;
  LaneOutputs<Probe> probes;
  std::array<CreatureSummary, kBlockSize> summaries;

  Block block;
};

std::unique_ptr<CreatureBatch> NewBatch(const Rig& rig, std::span<const LegGoals> resting_legs);

// Called in each tick. New creatures ask about all of their feet at once, and a little later this
// frees the room that those probes took.
void TrimAfterSpawns(CreatureBatch& batch);

}  // namespace footfall
