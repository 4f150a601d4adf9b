// A tick that waits for its turn, and takes in those that are submitted after it.
#pragma once

#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/world/inputs.h"
#include "proto/wire/inputs.h"

namespace footfall {

// What a world takes in one tick, where a server may take less than the core does.
struct TickLimits {
  size_t bytes = std::numeric_limits<size_t>::max();
  size_t samples = kMaxSamplesPerTick;
  size_t stimuli = kMaxStimuli;
};

class UnsentTick {
 public:
  UnsentTick(TickInputs inputs, std::vector<CreatureId> wanted_states)
      : inputs_(std::move(inputs)), wanted_states_(std::move(wanted_states)) {}

  const TickInputs& inputs() const { return inputs_; }
  TickInputs TakeInputs() { return std::move(inputs_); }
  const std::vector<CreatureId>& wanted_states() const { return wanted_states_; }

  // Whether one tick can end as the two would have.
  bool CanAbsorb(const UnsentTick& later) const;

  // Whether that tick would still be within the limits.
  bool HasRoomFor(const UnsentTick& later, const TickLimits& limits);

  // Becomes that tick, or the nearest to it. Time past the longest tick is lost.
  void Absorb(UnsentTick&& later);

 private:
  void IndexCreatures();
  bool MayMerge(const CreatureInput& earlier, const CreatureInput& later) const;
  void AbsorbPlatforms(const TickInputs& later);
  void AbsorbDespawns(std::vector<CreatureId> despawns);
  void AbsorbCreature(CreatureInput&& later);
  void AbsorbSamples(const std::vector<Sample>& later);
  void AbsorbStimuli(const TickInputs& later);

  TickInputs inputs_;
  std::vector<CreatureId> wanted_states_;
  absl::flat_hash_map<CreatureId, size_t> last_input_;  // Of each creature. Built at need.
};

}  // namespace footfall
