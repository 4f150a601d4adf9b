// Who is in a world. Creatures that share a rig are kept side by side, so that their blocks are
// full.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "absl/hash/hash.h"
#include "core/simulation/creature_batch.h"

namespace footfall {

struct CreatureSlot {
  Creature& creature() const { return batch->creatures[lane]; }
  CreatureSummary& summary() const { return batch->summaries[lane]; }

  CreatureBatch* batch;
  int lane;
};

class CreatureStore {
 public:
  // `id` is not in use.
  Creature& Add(CreatureId id, const std::shared_ptr<const Rig>& rig, float scale);
  bool Remove(CreatureId id);

  const CreatureSlot* SlotOf(CreatureId id) const;
  Creature* Find(CreatureId id) const;

  // The same, for a settled store. It is quicker if the id comes just before the one of `rank`,
  // which it sets for the next call.
  const CreatureSlot* SlotBefore(CreatureId id, size_t& rank) const;
  int size() const { return static_cast<int>(slots_.size()); }

  // Puts the creatures of a rig in the order of their detail, so that whole blocks can skip stages.
  // It goes by their summaries, and settles the creature store.
  void GroupByDetail();

  // Brings the next three up to date, after creatures have come or gone.
  void Settle();
  std::span<const CreatureSlot> by_id() const { return by_id_; }
  std::span<CreatureBatch* const> batches() const { return batches_; }
  std::span<Creature* const> steered() const { return steered_; }  // By id.

  std::vector<std::shared_ptr<const Rig>> rigs() const;
  std::vector<std::shared_ptr<const Clip>> clips() const;
  SampleBufferPool& buffer_pool() const { return *buffer_pool_; }
  size_t index_bytes() const;  // All that it holds apart from its batches.

 private:
  struct RigGroup {
    std::shared_ptr<const Rig> rig;
    std::vector<std::unique_ptr<CreatureBatch>> batches;  // All but the last are full.
  };

  void BringForward(DetailLevel level, const RigGroup& group);

  std::map<uint64_t, RigGroup> groups_;  // By the rig's hash.
  // Abseil's own table cannot be destroyed once it has found no memory to grow into.
  std::unordered_map<CreatureId, CreatureSlot, absl::Hash<CreatureId>> slots_;
  std::vector<CreatureSlot> by_id_;
  std::vector<CreatureId> ids_;  // Theirs.
  std::vector<CreatureBatch*> batches_;
  std::vector<Creature*> steered_;
  std::unique_ptr<SampleBufferPool> buffer_pool_ = std::make_unique<SampleBufferPool>();
  bool settled_ = true;
};

}  // namespace footfall
