// The creatures of a hosted world: who owns each, and what is asked of it for the next tick.
// However many commands come between two ticks, each creature has one spawn and one input waiting.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "core/world/outputs.h"
#include "footfall/v1/tick.pb.h"
#include "proto/wire/inputs.h"
#include "server/play/pending_input.h"
#include "server/play/shove.h"

namespace footfall {

using PlayerId = uint32_t;

inline constexpr PlayerId kNoPlayer = 0;
inline constexpr int kMaxCreaturesPerPlayer = 4096;
inline constexpr double kIntentLifeS = 0.25;

class OwnedCreatures {
 public:
  // How a tick took what one player had asked. With an OK status, the creature has been spawned.
  struct Outcome {
    PlayerId player = 0;
    CreatureId creature = 0;
    absl::Status status;
  };

  // `index` is the item's place in its command, which a failure will name.
  absl::Status Spawn(PlayerId player, int index, const v1::Spawn& spawn, Convention convention,
                     FindRig find_rig);
  absl::Status Steer(PlayerId player, int index, const v1::CreatureInput& input,
                     Convention convention, FindClip find_clip);
  absl::Status Shove(const v1::Shove& shove, Convention convention,
                     double time_s);  // Whoever owns the creature.
  absl::Status Despawn(PlayerId player, CreatureId id);
  void DespawnAll(PlayerId player);

  // A creature that is in the world already. Its intent lapses, unless its owner renews it.
  void Adopt(PlayerId owner, CreatureId id, std::shared_ptr<const Rig> rig, float scale,
             double time_s);

  std::vector<CreatureId> OwnedBy(PlayerId player) const;
  std::map<PlayerId, std::vector<CreatureId>> SpawnedByOwner() const;
  const std::vector<CreatureId>& leaving() const { return despawns_; }

  // Moves all that waits into a tick that starts at `time_s`, and stops creatures whose intents
  // have lapsed. `Settle` follows with the tick's outputs. Commands may come between the two.
  void Fill(double time_s, TickInputs& tick);
  std::vector<Outcome> Settle(const TickOutputs& outputs);

 private:
  struct Creature {
    PlayerId owner = 0;
    uint64_t order = 0;  // Among all spawns, so it also tells apart creatures that share an id.
    std::shared_ptr<const Rig> rig;
    float scale = 1;
    std::optional<footfall::Spawn> spawn;
    std::optional<PendingInput> input;
    int spawn_index = 0;
    int input_index = 0;
    std::optional<double> intent_since_s;  // While the world holds an intent of the owner's.
    ShoveAllowance shoves;
  };

  // An item of the tick that is being applied.
  struct Sent {
    CreatureId id = 0;
    uint64_t order = 0;
    int index = 0;
    std::optional<double> intent_since_s;  // What holds if the world takes the item.
    bool refused = false;
  };

  absl::Status CheckOwner(PlayerId player, CreatureId id) const;
  Creature* Find(const Sent& sent);
  void Remove(CreatureId id);

  std::map<CreatureId, Creature> creatures_;
  std::map<PlayerId, int> counts_;
  std::vector<CreatureId> despawns_;
  std::vector<Sent> sent_spawns_;
  std::vector<Sent> sent_inputs_;
  CreatureId last_chosen_id_ = 0;
  uint64_t spawn_count_ = 0;
};

}  // namespace footfall
