// A world with the ground, if any, that answers its probes. A server, a game's own process and a
// replay all tick through this, and so get the same bits.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/field_errors.h"
#include "core/local/tick_result.h"
#include "core/terrain/ground.h"
#include "core/world/world.h"

namespace footfall {

struct GroundedWorld {
  // As `World::Step`, after adding `answers` to the samples. `refused` lists the items that the
  // caller has blanked, whose real faults are reported in place of the world's.
  absl::Status Step(TickInputs& inputs, std::span<const Failure> refused,
                    ParallelFor parallel_for = RunSerially, const StageWatch& watch = {});

  // As `World::Restore`.
  absl::StatusOr<uint32_t> Restore(std::string_view snapshot,
                                   std::span<const std::shared_ptr<const Rig>> rigs,
                                   std::span<const std::shared_ptr<const Clip>> clips);

  // The last tick's probes, unless the ground has answered them.
  std::span<const Probe> open_probes() const;

  // Of those among `ids` that the world has, ordered by id.
  std::vector<CreatureState> States(std::span<const CreatureId> ids) const;

  World world;
  std::shared_ptr<const Ground> ground;
  std::vector<Sample> answers;  // The ground's, to the last tick's probes.
  TickOutputs outputs;
};

// Blanks each item that fails `check`. It keeps its place, so that the world's own failures count
// the items as the caller does.
template <typename Item>
void RefuseFailing(absl::string_view list, std::vector<Item>& items, auto check,
                   std::vector<Failure>& refused) {
  for (size_t i = 0; i < items.size(); ++i) {
    const absl::Status status = check(items[i]);
    if (status.ok()) continue;
    refused.push_back({items[i].id, InItem(list, i, status)});
    items[i] = {};
  }
}

// Overwrites `samples` with the ground's answers to `probes`, in their order.
void CastOnGround(const Ground& ground, const std::vector<Probe>& probes,
                  std::vector<Sample>& samples, ParallelFor parallel_for = RunSerially);

}  // namespace footfall
