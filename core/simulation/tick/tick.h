// The stages of `World::Step`, in their order.
#pragma once

#include "core/simulation/state.h"
#include "core/world/world.h"

namespace footfall {

// What every stage is handed. The inputs have passed `CheckTick`.
struct TickAtHand {
  // Runs `work` on each troop as a task of its own, which starts in `stage`.
  void ForEachTroop(TickStage stage, const auto& work) const {
    const std::span<Troop* const> troops = world.roster.troops();
    watch.Enter(TickStage::kNone);
    parallel_for(static_cast<int>(troops.size()), [&](int i) {
      watch.Enter(stage);
      work(*troops[i]);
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
void ApplyWorldInputs(const TickAtHand& tick);

// Gives each creature its inputs and samples, in parallel. What is refused becomes a failure.
void ApplyCreatureInputs(const TickAtHand& tick);

// Moves the steered bodies on the level, and lets bodies push each other.
void MoveBodies(const TickAtHand& tick);

// Indexes the stimuli, and the creatures' heads as the last tick left them.
void GatherSights(const TickAtHand& tick);

// Decides and poses each troop, in parallel.
void AnimateTroops(const TickAtHand& tick);

// Lists what the creatures said, by id, and holds back the probes that the tick has no room for.
void GatherOutputs(const TickAtHand& tick);

}  // namespace footfall
