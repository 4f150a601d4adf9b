// Who is in a world. Creatures that share a rig are kept side by side, so that their blocks are
// full.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/world/block.h"
#include "core/world/creature.h"

namespace footfall {

// The creatures of one block: the unit of work of a thread.
struct Troop {
  std::vector<Creature> creatures;  // One for each lane in use.
  Block block;

  // What they said in this tick. Lane i's runs from entry i of the starts to entry i + 1.
  std::array<CreaturePose, kBlockSize> poses;
  std::vector<Event> events;
  std::vector<Probe> probes;
  std::array<uint32_t, kBlockSize + 1> event_starts = {};
  std::array<uint32_t, kBlockSize + 1> probe_starts = {};
  std::vector<Event> gaze_shifts;  // At most one each, at the end of the tick.

  bool at_ease = false;  // Every lane of the block already holds the pose of one that only steps.
};

struct RosterSeat {
  Creature& creature() const { return troop->creatures[lane]; }

  Troop* troop;
  int lane;
};

class Roster {
 public:
  // `id` is not in use.
  Creature& Add(CreatureId id, const std::shared_ptr<const Rig>& rig, float scale);
  bool Remove(CreatureId id);

  const RosterSeat* SeatOf(CreatureId id) const;
  Creature* Find(CreatureId id) const;
  int size() const { return static_cast<int>(seats_.size()); }

  // Puts the creatures of a rig in the order of their detail, so that whole blocks can skip stages.
  // It settles the roster.
  void GroupByDetail();

  // Brings the next three up to date, after creatures have come or gone.
  void Settle();
  std::span<const RosterSeat> by_id() const { return by_id_; }
  std::span<Troop* const> troops() const { return troops_; }
  std::span<Creature* const> steered() const { return steered_; }  // By id.

  std::vector<std::shared_ptr<const Rig>> rigs() const;
  std::vector<std::shared_ptr<const Clip>> clips() const;
  size_t bytes() const;

 private:
  struct Herd {
    std::shared_ptr<const Rig> rig;
    std::vector<std::unique_ptr<Troop>> troops;  // All but the last are full.
  };

  void BringForward(DetailLevel level, const Herd& herd);

  std::map<uint64_t, Herd> herds_;  // By the rig's hash.
  absl::flat_hash_map<CreatureId, RosterSeat> seats_;
  std::vector<RosterSeat> by_id_;
  std::vector<Troop*> troops_;
  std::vector<Creature*> steered_;
  bool settled_ = true;
};

}  // namespace footfall
