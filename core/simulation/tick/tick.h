// The stages of `World::Step`, in their order.
#pragma once

#include "core/simulation/state.h"
#include "core/world/world.h"

namespace footfall {

// What every stage is handed. The inputs have passed `CheckTick`.
struct TickContext {
  // Runs `work` on each batch as a task of its own, which starts in `stage`. It is also given the
  // batch that its thread will most likely have next, to prefetch, or null.
  void ForEachBatch(TickStage stage, const auto& work) const {
    const std::span<CreatureBatch* const> batches = world.store.batches();
    watch.Enter(TickStage::kNone);
    parallel_for(static_cast<int>(batches.size()), [&](int i) {
      watch.Enter(stage);
      work(*batches[i], i + 1 < std::ssize(batches) ? batches[i + 1] : nullptr);
      watch.Enter(TickStage::kNone);
    });
  }

  WorldState& world;
  const TickInputs& inputs;
  TickOutputs& outputs;
  ParallelFor parallel_for;
  const StageWatch& watch;
};

// Moves the clock and the platforms, and lets creatures and stimuli come and go.
void ApplyWorldInputs(const TickContext& tick);

// Gives each creature its inputs and samples, in parallel. What is refused becomes a failure.
void ApplyCreatureInputs(const TickContext& tick);

// Moves the steered bodies on the level, and lets bodies push each other.
void MoveBodies(const TickContext& tick);

// Indexes the stimuli, and the creatures' heads as the last tick left them.
void GatherSights(const TickContext& tick);

// Decides and poses each batch, in parallel.
void AnimateBatches(const TickContext& tick);

// Lists what the creatures said, by id, and holds back the probes that the tick has no room for.
void GatherOutputs(const TickContext& tick);

}  // namespace footfall
