// Who is in a world. Creatures that share a rig are kept side by side, so that their blocks are
// full.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/simulation/troop.h"

namespace footfall {

struct RosterSeat {
  Creature& creature() const { return troop->creatures[lane]; }
  Glimpse& glimpse() const { return troop->glimpses[lane]; }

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
  // It goes by their glimpses, and settles the roster.
  void GroupByDetail();

  // Brings the next three up to date, after creatures have come or gone.
  void Settle();
  std::span<const RosterSeat> by_id() const { return by_id_; }
  std::span<Troop* const> troops() const { return troops_; }
  std::span<Creature* const> steered() const { return steered_; }  // By id.

  std::vector<std::shared_ptr<const Rig>> rigs() const;
  std::vector<std::shared_ptr<const Clip>> clips() const;
  SpareSheets& spare_sheets() const { return *spare_sheets_; }
  size_t index_bytes() const;  // All that it holds apart from its troops.

 private:
  struct Herd {
    std::shared_ptr<const Rig> rig;
    std::vector<LegGoals> resting_legs;
    std::vector<std::unique_ptr<Troop>> troops;  // All but the last are full.
  };

  void BringForward(DetailLevel level, const Herd& herd);

  std::map<uint64_t, Herd> herds_;  // By the rig's hash.
  absl::flat_hash_map<CreatureId, RosterSeat> seats_;
  std::vector<RosterSeat> by_id_;
  std::vector<Troop*> troops_;
  std::vector<Creature*> steered_;
  std::unique_ptr<SpareSheets> spare_sheets_ = std::make_unique<SpareSheets>();
  bool settled_ = true;
};

}  // namespace footfall
