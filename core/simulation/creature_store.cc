#include "core/simulation/creature_store.h"

#include <algorithm>
#include <utility>

#include "core/held_bytes.h"

namespace footfall {
namespace {

static_assert(kBlockSize == kRowWidth && sizeof(FrameRows) == kFloatsPerJoint * sizeof(Row));

void SwapSprings(const CreatureSlot& a, const CreatureSlot& b) {
  for (size_t i = 0; i < a.batch->block.springs.size(); ++i) {
    for (const auto rows : kSpringState) {
      Row3& ours = a.batch->block.springs[i].*rows;
      Row3& theirs = b.batch->block.springs[i].*rows;
      const Float3 kept = ours.Get(a.lane);
      ours.Set(a.lane, theirs.Get(b.lane));
      theirs.Set(b.lane, kept);
    }
  }
}

}  // namespace

Creature& CreatureStore::Add(CreatureId id, const std::shared_ptr<const Rig>& rig, float scale) {
  RigGroup& group = groups_.try_emplace(rig->id, RigGroup{rig}).first->second;
  if (group.batches.empty() || group.batches.back()->creatures.size() == kBlockSize) {
    group.batches.push_back(NewBatch(*group.rig));
  }
  CreatureBatch& batch = *group.batches.back();
  slots_[id] = {&batch, static_cast<int>(batch.creatures.size())};
  settled_ = false;
  batch.ticks_since_spawn = 0;
  buffer_pool_->StockFor(rig->soles.size());
  Creature& creature = batch.creatures.emplace_back(id, *group.rig, scale);
  creature.prober.buffer_pool = buffer_pool_.get();
  return creature;
}

// The group's last creature takes the empty lane.
bool CreatureStore::Remove(CreatureId id) {
  const auto leaving = slots_.extract(id);
  if (leaving.empty()) return false;
  const CreatureSlot slot = leaving.mapped();
  const auto group = groups_.find(slot.creature().rig->id);
  CreatureBatch& last = *group->second.batches.back();
  if (last.creatures.back().id != id) {
    slot.creature() = std::move(last.creatures.back());
    SwapSprings({&last, static_cast<int>(last.creatures.size()) - 1}, slot);
    slots_[slot.creature().id] = slot;
  }
  last.creatures.pop_back();
  if (last.creatures.empty()) group->second.batches.pop_back();
  if (group->second.batches.empty()) groups_.erase(group);
  settled_ = false;
  return true;
}

const CreatureSlot* CreatureStore::SlotOf(CreatureId id) const {
  const auto found = slots_.find(id);
  return found == slots_.end() ? nullptr : &found->second;
}

const CreatureSlot* CreatureStore::SlotBefore(CreatureId id, size_t& rank) const {
  constexpr size_t kFarthestSkip = 32;
  for (size_t i = std::min(rank + 1, ids_.size());
       i-- > 0 && ids_[i] >= id && rank < i + kFarthestSkip;) {
    if (ids_[i] == id) return &by_id_[rank = i];
  }
  const CreatureSlot* slot = SlotOf(id);
  if (slot != nullptr) rank = slot->batch->ranks[slot->lane];
  return slot;
}

Creature* CreatureStore::Find(CreatureId id) const {
  const CreatureSlot* slot = SlotOf(id);
  return slot == nullptr ? nullptr : &slot->creature();
}

void CreatureStore::GroupByDetail() {
  for (const auto& [hash, group] : groups_) {
    BringForward(DetailLevel::kFull, group);
    BringForward(DetailLevel::kLegs, group);
  }
  Settle();
}

// Those that need at least `level` change places with as few of the others as may be.
void CreatureStore::BringForward(DetailLevel level, const RigGroup& group) {
  const auto slot = [&](size_t i) {
    return CreatureSlot{group.batches[i / kBlockSize].get(), static_cast<int>(i % kBlockSize)};
  };
  const auto belongs = [&](size_t i) { return slot(i).summary().solved <= level; };
  size_t back =
      (group.batches.size() - 1) * kBlockSize + group.batches.back()->creatures.size() - 1;
  for (size_t front = 0; front < back; ++front) {
    if (belongs(front)) continue;
    while (back > front && !belongs(back)) --back;
    if (back == front) return;
    std::swap(slot(front).creature(), slot(back).creature());
    std::swap(slot(front).summary(), slot(back).summary());
    SwapSprings(slot(front), slot(back));
    for (const size_t i : {front, back}) slots_[slot(i).creature().id] = slot(i);
    settled_ = false;
  }
}

void CreatureStore::Settle() {
  if (std::exchange(settled_, true)) return;
  batches_.clear();
  by_id_.clear();
  for (const auto& [hash, group] : groups_) {
    for (const std::unique_ptr<CreatureBatch>& batch : group.batches) {
      batches_.push_back(batch.get());
      for (int lane = 0; lane < std::ssize(batch->creatures); ++lane) {
        by_id_.push_back({batch.get(), lane});
      }
    }
  }
  std::ranges::sort(by_id_, {}, [](const CreatureSlot& slot) { return slot.creature().id; });
  steered_.clear();
  ids_.clear();
  for (uint32_t rank = 0; const CreatureSlot& slot : by_id_) {
    slot.batch->ranks[slot.lane] = rank++;
    ids_.push_back(slot.creature().id);
    if (slot.creature().held_inputs.mode == BodyMode::kSteered)
      steered_.push_back(&slot.creature());
  }
}

std::vector<std::shared_ptr<const Rig>> CreatureStore::rigs() const {
  std::vector<std::shared_ptr<const Rig>> rigs;
  rigs.reserve(groups_.size());
  for (const auto& [hash, group] : groups_) rigs.push_back(group.rig);
  return rigs;
}

std::vector<std::shared_ptr<const Clip>> CreatureStore::clips() const {
  std::map<uint64_t, std::shared_ptr<const Clip>> by_hash;
  for (const CreatureSlot& slot : by_id_) {
    if (!slot.creature().animator) continue;
    slot.creature().animator.Edit().ForEachClip(
        [&](const ClipRef& ref) { by_hash[ref.hash] = ref.clip; });
  }
  std::vector<std::shared_ptr<const Clip>> clips;
  clips.reserve(by_hash.size());
  for (const auto& [hash, clip] : by_hash) clips.push_back(clip);
  return clips;
}

size_t CreatureStore::index_bytes() const {
  size_t bytes =
      HeldByAll(by_id_, ids_, batches_, steered_) + buffer_pool_->bytes() +
      slots_.bucket_count() * sizeof(void*) +
      slots_.size() * (sizeof(void*) + sizeof(decltype(slots_)::value_type) + sizeof(size_t));
  for (const auto& [hash, group] : groups_) bytes += HeldBy(group.batches);
  return bytes;
}

}  // namespace footfall
