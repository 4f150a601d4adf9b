// A tick that waits for its turn, and takes in those that are submitted after it.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/world/inputs.h"

namespace footfall {

class UnsentTick {
 public:
  UnsentTick(TickInputs inputs, std::vector<CreatureId> wanted_states)
      : inputs_(std::move(inputs)), wanted_states_(std::move(wanted_states)) {}

  const TickInputs& inputs() const { return inputs_; }
  const std::vector<CreatureId>& wanted_states() const { return wanted_states_; }

  // Whether one tick can end as the two would have.
  bool CanAbsorb(const UnsentTick& later) const;

  // Becomes that tick, or the nearest to it. Time past the longest tick is lost.
  void Absorb(UnsentTick&& later);

 private:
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
