// A set of creatures that advance together. The same state and the same inputs give the same
// bits, at any lane width and thread count. One thread at a time may use a world.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/world/inputs.h"
#include "core/world/instruction_set.h"
#include "core/world/outputs.h"
#include "core/world/stages.h"

namespace footfall {

// Changes whenever the same inputs would give other bits.
inline constexpr uint32_t kSimulationVersion = 5;

// Calls `work` once for each index below `count`, in any order and on any threads, and waits.
using ParallelFor = absl::FunctionRef<void(int count, absl::FunctionRef<void(int)> work)>;

inline void RunSerially(int count, absl::FunctionRef<void(int)> work) {
  for (int i = 0; i < count; ++i) work(i);
}

// Gives a snapshot's bytes, on any thread, whatever has become of its world.
using SnapshotDraft = std::function<std::string()>;

struct WorldState;

class World {
 public:
  explicit World(const InstructionSet& instruction_set = SupportedInstructionSets().front());
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  // Advances one tick, and allocates nothing in steady state. An error (a bad `dt_s`, platform or
  // stimulus) changes nothing. A bad spawn, creature input or sample fails alone, in `outputs`.
  absl::Status Step(const TickInputs& inputs, TickOutputs& outputs,
                    ParallelFor parallel_for = RunSerially, const StageWatch& watch = {});

  uint64_t tick() const;
  double time_s() const;
  int creature_count() const;
  std::span<const Platform> platforms() const;  // Ordered by id.
  std::span<const Stimulus> stimuli() const;    // Likewise, each with what is left of its lifetime.
  std::optional<Inspection> Inspect(CreatureId id) const;

  // For code in core/. `WorldState` is not installed.
  const WorldState& state() const { return *state_; }

  // The rigs in use, ordered by hash.
  std::vector<std::shared_ptr<const Rig>> rigs() const;

  // The clips in use, ordered by hash.
  std::vector<std::shared_ptr<const Clip>> clips() const;

  // Memory held for the creatures, without their rigs.
  size_t state_bytes() const;

  // Covers all that `Save` writes. It costs about as much as a tick.
  uint64_t StateHash() const;

  // A hash of each creature's own state, ordered by id.
  std::vector<uint64_t> CreatureHashes() const;

  // All evolving state, with the format and simulation versions. Rigs and clips go by hash.
  std::string Save() const;

  // Does only that part of `Save` during which the world must stand still.
  SnapshotDraft BeginSave(ParallelFor parallel_for) const;

  // The snapshot of this world as it would be with only those of these creatures that it has.
  std::string Save(std::vector<CreatureId> only) const;

  // Replaces this world's state with a snapshot's, or fails and changes nothing. Returns the
  // simulation version that wrote it: under another, the world goes on, but to other bits.
  absl::StatusOr<uint32_t> Restore(std::string_view snapshot,
                                   std::span<const std::shared_ptr<const Rig>> rigs,
                                   std::span<const std::shared_ptr<const Clip>> clips = {});

 private:
  std::unique_ptr<WorldState> state_;
};

}  // namespace footfall
