#include "core/world/world.h"

#include <algorithm>
#include <utility>

#include "core/envelope.h"
#include "core/simulation/checks/checks.h"
#include "core/simulation/footprint.h"
#include "core/simulation/goals/control_goals.h"
#include "core/simulation/snapshot/snapshot.h"
#include "core/simulation/tick/tick.h"
#include "core/status_macros.h"

namespace footfall {

World::World(const InstructionSet& instruction_set)
    : state_(std::make_unique<WorldState>(WorldState{instruction_set})) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

absl::Status World::Step(const TickInputs& inputs, TickOutputs& outputs, ParallelFor parallel_for,
                         const StageWatch& watch) {
  FOOTFALL_RETURN_IF_ERROR(CheckTick(inputs, *state_));
  const TickContext tick = {*state_, inputs, outputs, parallel_for, watch};
  ApplyWorldInputs(tick);
  ApplyCreatureInputs(tick);
  MoveBodies(tick);
  GatherSights(tick);
  AnimateBatches(tick);
  GatherOutputs(tick);
  return absl::OkStatus();
}

uint64_t World::tick() const { return state_->tick; }
double World::time_s() const { return state_->time_s; }
int World::creature_count() const { return state_->store.size(); }
std::span<const Platform> World::platforms() const { return state_->platforms.all(); }
std::span<const Stimulus> World::stimuli() const { return state_->stimuli.all(); }
std::vector<std::shared_ptr<const Rig>> World::rigs() const { return state_->store.rigs(); }
std::vector<std::shared_ptr<const Clip>> World::clips() const { return state_->store.clips(); }
size_t World::state_bytes() const { return FootprintOf(*state_); }

std::optional<Inspection> World::Inspect(CreatureId id) const {
  const CreatureSlot* slot = state_->store.SlotOf(id);
  if (slot == nullptr) return std::nullopt;
  Inspection inspection = slot->creature().Inspect();
  InspectControls(slot->batch->block, slot->lane, slot->creature(), inspection);
  return inspection;
}

uint64_t World::StateHash() const { return Envelope::ChecksumOf(Save()); }

std::vector<uint64_t> World::CreatureHashes() const {
  std::vector<uint64_t> hashes;
  for (const CreatureSlot& slot : state_->store.by_id()) hashes.push_back(HashCreature(slot));
  return hashes;
}

std::string World::Save() const { return BeginSave(RunSerially)(); }

SnapshotDraft World::BeginSave(ParallelFor parallel_for) const {
  return DraftSnapshot(*state_, state_->store.by_id(), parallel_for);
}

std::string World::Save(std::vector<CreatureId> only) const {
  std::ranges::sort(only);
  only.erase(std::unique(only.begin(), only.end()), only.end());
  std::vector<CreatureSlot> slots;
  for (const CreatureId id : only) {
    if (const CreatureSlot* slot = state_->store.SlotOf(id)) slots.push_back(*slot);
  }
  return DraftSnapshot(*state_, slots)();
}

absl::StatusOr<uint32_t> World::Restore(std::string_view snapshot,
                                        std::span<const std::shared_ptr<const Rig>> rigs,
                                        std::span<const std::shared_ptr<const Clip>> clips) {
  auto restored = std::make_unique<WorldState>(WorldState{state_->instruction_set});
  FOOTFALL_ASSIGN_OR_RETURN(const uint32_t version, ReadSnapshot(snapshot, rigs, clips, *restored));
  restored->restores = state_->restores + 1;
  state_ = std::move(restored);
  return version;
}

}  // namespace footfall
