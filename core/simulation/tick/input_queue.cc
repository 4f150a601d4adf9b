// A tick's creature inputs and samples are numbered in that order. One thread queues them by batch,
// and each batch's task applies its own.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/compiler.h"
#include "core/field_errors.h"
#include "core/prefetch.h"
#include "core/simulation/checks/checks.h"
#include "core/simulation/tick/gather_sights.h"
#include "core/simulation/tick/tick.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// Room for a busy tick.
constexpr size_t kUsualInputs = 1024;
constexpr size_t kUsualInputsEach = 2;
constexpr size_t kRushFactor = 4;

absl::Status ApplyInput(const CreatureInput& input, double dt_s, Creature* creature,
                        const WorldState& world) {
  if (creature == nullptr) return NoCreature("id", input.id);
  FOOTFALL_RETURN_IF_ERROR(CheckInput(input, *creature, world.platforms));
  creature->ApplyInput(input, dt_s, world.platforms);
  return absl::OkStatus();
}

absl::Status ApplySample(const Sample& sample, Creature* creature, const WorldState& world) {
  // An answer may well come after the creature that asked has gone, and another has its id.
  const uint32_t asker = Prober::SpawnOf(sample.probe);
  const bool asker_has_gone = asker != 0 && asker <= world.spawns &&
                              (creature == nullptr || !creature->prober.Asked(sample.probe));
  if (asker_has_gone) return absl::OkStatus();
  if (creature == nullptr) return NoCreature("creature", sample.creature);
  FOOTFALL_RETURN_IF_ERROR(CheckSample(sample, world.platforms));
  creature->ApplySample(sample, world.platforms);
  return absl::OkStatus();
}

CreatureId RecipientOf(size_t place, const TickInputs& inputs) {
  const size_t input_count = inputs.creatures.size();
  return place < input_count ? inputs.creatures[place].id
                             : inputs.samples[place - input_count].creature;
}

// `creature` is null if there is none of that id.
void Deliver(size_t place, Creature* creature, const TickContext& tick,
             std::vector<Refusal>& refusals) {
  const TickInputs& inputs = tick.inputs;
  const bool is_input = place < inputs.creatures.size();
  const size_t i = is_input ? place : place - inputs.creatures.size();
  const absl::Status status =
      is_input ? ApplyInput(inputs.creatures[i], inputs.dt_s, creature, tick.world)
               : ApplySample(inputs.samples[i], creature, tick.world);
  if (status.ok()) return;
  refusals.push_back(
      {place, {RecipientOf(place, inputs), InItem(is_input ? "creatures" : "samples", i, status)}});
}

// From the last, so that each batch's chain runs forwards. An input for no creature is refused at
// once.
void QueueInputs(const TickContext& tick, std::vector<Refusal>& refusals) {
  std::vector<QueuedInput>& queue = tick.world.queued_inputs;
  const size_t count = tick.inputs.creatures.size() + tick.inputs.samples.size();
  const size_t usual = kUsualInputs + kUsualInputsEach * tick.world.store.size();
  // The answers to a new crowd's first probes come all at once, and only then.
  if (count <= usual && queue.capacity() > kRushFactor * usual) queue = std::vector<QueuedInput>();
  if (queue.capacity() < usual) queue.reserve(usual + usual / 4);
  queue.resize(count);
  size_t rank = 0;
  for (auto place = static_cast<uint32_t>(count); place-- > 0;) {
    const CreatureId id = RecipientOf(place, tick.inputs);
    if (const CreatureSlot* slot = tick.world.store.SlotBefore(id, rank)) {
      queue[place] = {std::exchange(slot->batch->first_input, place), slot->lane};
    } else {
      Deliver(place, nullptr, tick, refusals);
    }
  }
}

// Only what the usual input reaches: the rest is fetched when the creature decides.
FOOTFALL_ALWAYS_INLINE inline void PrefetchForInput(const Creature& creature) {
  PrefetchBetween(creature, creature.walker.pace);
  PrefetchEach(creature.body.leg_m, creature.body.beat_s, creature.gaze.head_m,
               creature.gaze.attention.focus, creature.gaze_settings.range_m);
}

void ApplyQueuedInputs(const TickContext& tick, CreatureBatch& batch, const CreatureBatch* next) {
  const TickInputs& inputs = tick.inputs;
  const std::vector<QueuedInput>& queue = tick.world.queued_inputs;
  for (uint32_t place = batch.first_input; place != kNoInput; place = queue[place].next) {
    if (place < inputs.creatures.size()) continue;
    const Sample& sample = inputs.samples[place - inputs.creatures.size()];
    const std::vector<Foot>& feet = batch.creatures[queue[place].lane].walker.feet;
    const auto leg = static_cast<size_t>(Prober::AskerOf(sample.probe));
    if (leg < feet.size()) PrefetchEach(feet[leg].ground_cache);
  }
  uint32_t coming = next != nullptr ? next->first_input : kNoInput;
  for (uint32_t place = batch.first_input; place != kNoInput; place = queue[place].next) {
    if (coming < inputs.creatures.size()) {
      PrefetchEach(inputs.creatures[coming]);
      PrefetchForInput(next->creatures[queue[coming].lane]);
      coming = queue[coming].next;
    }
    Deliver(place, &batch.creatures[queue[place].lane], tick, batch.refusals);
  }
}

void ReportRefusals(const TickContext& tick, std::vector<Refusal>& refusals) {
  for (CreatureBatch* batch : tick.world.store.batches()) {
    batch->first_input = kNoInput;
    std::ranges::move(std::exchange(batch->refusals, {}), std::back_inserter(refusals));
  }
  std::ranges::sort(refusals, {}, &Refusal::place);
  for (Refusal& refusal : refusals) tick.outputs.failures.push_back(std::move(refusal.failure));
}

}  // namespace

void ApplyCreatureInputs(const TickContext& tick) {
  std::vector<Refusal> refusals;
  QueueInputs(tick, refusals);
  tick.ForEachBatch(TickStage::kInputs, [&](CreatureBatch& batch, const CreatureBatch* next) {
    ApplyQueuedInputs(tick, batch, next);
    TakeSummaries(batch);
  });
  tick.watch.Enter(TickStage::kInputs);
  ReportRefusals(tick, refusals);
  tick.world.store.GroupByDetail();
}

}  // namespace footfall
