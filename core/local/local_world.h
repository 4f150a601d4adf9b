// A world in the caller's process, which knows rigs and clips by id as a server does.
#pragma once

#include <span>
#include <string_view>

#include "core/local/asset_registry.h"
#include "core/local/grounded_world.h"

namespace footfall {

// One thread at a time may use it. All that goes in and comes out is in its convention.
class LocalWorld {
 public:
  explicit LocalWorld(Convention convention) : convention_(convention) {}

  AssetRegistry& assets() { return assets_; }

  absl::Status UploadGround(std::span<const GroundPart> parts);

  // Overwrites all of `result` but `state_hash`, `replication` and `lost_s`, and reuses its memory.
  absl::Status Tick(TickInputs inputs, TickResult& result,
                    std::span<const CreatureId> wanted_states = {},
                    ParallelFor parallel_for = RunSerially);

  // The snapshot's rigs and clips must have been registered.
  absl::Status Restore(std::string_view snapshot);

  // Whether that would take the state's snapshot, and then have its creature.
  absl::Status Check(const CreatureState& state) const;

  const World& world() const { return grounded_.world; }
  const TickOutputs& outputs() const { return grounded_.outputs; }  // In the core's convention.

 private:
  Convention convention_;
  AssetRegistry assets_{convention_};
  GroundedWorld grounded_;
};

}  // namespace footfall
