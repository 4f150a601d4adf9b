// Gathers a caller's calls into the inputs of one tick, so that they mean what they would if each
// took effect at once. All is in the core's convention.
#pragma once

#include <unordered_map>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/hash/hash.h"
#include "core/world/inputs.h"

namespace footfall::capi {

inline constexpr int kMaxWaitingInputs = 1'000'000;  // Of motions, of settings, and of samples.

class WaitingInputs {
 public:
  // A creature's root, velocity, base, pose and handovers are read together, so they make one
  // input, in whatever order they come.
  absl::Status AddMotion(CreatureInput part);
  void SetRoot(CreatureId id, const Root& root) { MotionOf(id).root = root; }
  int64_t room_for_motions() const { return kMaxWaitingInputs - std::ssize(tick_.creatures); }

  // Anything else is an input of its own, so that it is refused alone.
  absl::Status AddSetting(CreatureInput part);

  absl::Status Add(const Spawn& spawn);
  absl::Status Add(const Platform& platform);
  absl::Status Add(const Stimulus& stimulus);
  absl::Status Add(const Sample& sample);
  absl::Status RemovePlatform(PlatformId id);

  // Takes back all that waits for the creature.
  absl::Status Despawn(CreatureId id);

  // Gives the tick to `step`. If that fails, the inputs go on waiting.
  absl::Status Submit(absl::FunctionRef<bool(CreatureId)> world_has,
                      absl::FunctionRef<absl::Status(TickInputs&)> step);
  void Clear();

  TickInputs& tick() { return tick_; }

 private:
  template <typename Value>
  using ByCreature = std::unordered_map<CreatureId, Value, absl::Hash<CreatureId>>;

  // How long the lists were when a creature was despawned.
  struct Departure {
    size_t spawns;
    size_t motions;
    size_t settings;
  };

  CreatureInput* FindMotion(CreatureId id);
  CreatureInput& MotionOf(CreatureId id);
  void SettleDepartures(absl::FunctionRef<bool(CreatureId)> world_has);

  TickInputs tick_;  // Its `creatures` are the motions.
  std::vector<CreatureInput> settings_;
  ByCreature<Departure> departures_;

  // Ids that come in order need no index, so it is filled only at need.
  CreatureId highest_id_ = 0;
  ByCreature<size_t> motion_index_;
  size_t indexed_motions_ = 0;
};

}  // namespace footfall::capi
