// A tick's creature inputs and samples are its mail, numbered in that order. One thread sorts it by
// troop, and each troop's task reads its own.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/field_errors.h"
#include "core/simulation/checks/checks.h"
#include "core/simulation/tick/looking.h"
#include "core/simulation/tick/prefetch.h"
#include "core/simulation/tick/tick.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// Room for a busy tick.
constexpr size_t kUsualMail = 1024;
constexpr size_t kUsualMailEach = 2;
constexpr size_t kRushFactor = 4;

absl::Status ApplyInput(const CreatureInput& input, double dt_s, WorldState& world) {
  Creature* creature = world.roster.Find(input.id);
  if (creature == nullptr) return NoCreature("id", input.id);
  FOOTFALL_RETURN_IF_ERROR(CheckInput(input, *creature, world.platforms));
  creature->Obey(input, dt_s, world.platforms);
  return absl::OkStatus();
}

absl::Status ApplySample(const Sample& sample, WorldState& world) {
  Creature* creature = world.roster.Find(sample.creature);
  // An answer may well come after the creature that asked has gone, and another has its id.
  const uint32_t asker = Prober::SpawnOf(sample.probe);
  const bool asker_has_gone = asker != 0 && asker <= world.spawns &&
                              (creature == nullptr || !creature->prober.Asked(sample.probe));
  if (asker_has_gone) return absl::OkStatus();
  if (creature == nullptr) return NoCreature("creature", sample.creature);
  FOOTFALL_RETURN_IF_ERROR(CheckSample(sample, world.platforms));
  creature->Hear(sample, world.platforms);
  return absl::OkStatus();
}

CreatureId AddresseeOf(size_t place, const TickInputs& inputs) {
  const size_t orders = inputs.creatures.size();
  return place < orders ? inputs.creatures[place].id : inputs.samples[place - orders].creature;
}

void Deliver(size_t place, const TickAtHand& tick, std::vector<Refusal>& refusals) {
  const TickInputs& inputs = tick.inputs;
  const bool is_input = place < inputs.creatures.size();
  const size_t i = is_input ? place : place - inputs.creatures.size();
  const absl::Status status = is_input ? ApplyInput(inputs.creatures[i], inputs.dt_s, tick.world)
                                       : ApplySample(inputs.samples[i], tick.world);
  if (status.ok()) return;
  refusals.push_back(
      {place, {AddresseeOf(place, inputs), InItem(is_input ? "creatures" : "samples", i, status)}});
}

// From the last, so that each troop's chain runs forwards. Mail for nobody is dealt with at once.
void SortMail(const TickAtHand& tick, std::vector<Refusal>& refusals) {
  std::vector<uint32_t>& next = tick.world.next_mail;
  const size_t count = tick.inputs.creatures.size() + tick.inputs.samples.size();
  const size_t usual = kUsualMail + kUsualMailEach * tick.world.roster.size();
  // The answers to a new crowd's first probes come all at once, and only then.
  if (count <= usual && next.capacity() > kRushFactor * usual) next = std::vector<uint32_t>();
  if (next.capacity() < usual) next.reserve(usual + usual / 4);
  next.resize(count);
  for (auto place = static_cast<uint32_t>(next.size()); place-- > 0;) {
    if (const RosterSeat* seat = tick.world.roster.SeatOf(AddresseeOf(place, tick.inputs))) {
      next[place] = std::exchange(seat->troop->first_mail, place);
    } else {
      Deliver(place, tick, refusals);
    }
  }
}

// Only what the usual input and sample reach: the rest is fetched when the creature decides.
[[gnu::always_inline]] inline void PrefetchMail(const TickAtHand& tick, const Troop& troop) {
  for (const Creature& creature : troop.creatures) {
    Prefetch<std::byte>({reinterpret_cast<const std::byte*>(&creature),
                         reinterpret_cast<const std::byte*>(&creature.walker.travel.heading)});
    PrefetchEach(creature.body.leg_m, creature.gaze.head_m, creature.gaze.attention.focus,
                 creature.gaze_settings.range_m);
  }
  const TickInputs& inputs = tick.inputs;
  for (uint32_t place = troop.first_mail; place != kNoMail; place = tick.world.next_mail[place]) {
    if (place < inputs.creatures.size()) {
      PrefetchEach(inputs.creatures[place]);
      continue;
    }
    const Sample& sample = inputs.samples[place - inputs.creatures.size()];
    const std::vector<Foot>& feet = tick.world.roster.Find(sample.creature)->walker.feet;
    const auto leg = static_cast<size_t>(Prober::AskerOf(sample.probe));
    if (leg < feet.size()) PrefetchEach(feet[leg].survey);
  }
}

void ReadMail(const TickAtHand& tick, Troop& troop) {
  PrefetchMail(tick, troop);
  for (; troop.first_mail != kNoMail; troop.first_mail = tick.world.next_mail[troop.first_mail]) {
    Deliver(troop.first_mail, tick, troop.refusals);
  }
}

void ReportRefusals(const TickAtHand& tick, std::vector<Refusal>& refusals) {
  for (Troop* troop : tick.world.roster.troops()) {
    std::ranges::move(std::exchange(troop->refusals, {}), std::back_inserter(refusals));
  }
  std::ranges::sort(refusals, {}, &Refusal::place);
  for (Refusal& refusal : refusals) tick.outputs.failures.push_back(std::move(refusal.failure));
}

}  // namespace

void ApplyCreatureInputs(const TickAtHand& tick) {
  std::vector<Refusal> refusals;
  SortMail(tick, refusals);
  tick.ForEachTroop(TickStage::kInputs, [&](Troop& troop) {
    ReadMail(tick, troop);
    TakeGlimpses(troop);
  });
  tick.watch.Enter(TickStage::kInputs);
  ReportRefusals(tick, refusals);
  tick.world.roster.GroupByDetail();
}

}  // namespace footfall
