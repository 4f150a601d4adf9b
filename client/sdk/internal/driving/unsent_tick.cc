#include "client/sdk/internal/driving/unsent_tick.h"

#include <algorithm>
#include <iterator>

#include "absl/container/flat_hash_set.h"
#include "client/sdk/internal/driving/wire_size.h"
#include "core/local/tick_result.h"
#include "core/simulation/merge_inputs.h"

namespace footfall {
namespace {

// A game that pushes samples in every tick would pile up more than a request can carry.
constexpr ptrdiff_t kMostEarlierSamples = 100'000;

// Past this many, a merged tick drops the stimuli that have run out.
constexpr size_t kCrowdedStimuli = kMaxStimuli / 2;

template <typename Item>
auto IdsOf(const std::vector<Item>& items) {
  absl::flat_hash_set<decltype(Item::id)> ids;
  for (const Item& item : items) ids.insert(item.id);
  return ids;
}

// How many there are once `later` has replaced those of the same ids.
template <typename Item>
size_t CountMerged(const std::vector<Item>& earlier, const std::vector<Item>& later) {
  const auto replaced = IdsOf(later);
  return later.size() + std::ranges::count_if(
                            earlier, [&](const Item& old) { return !replaced.contains(old.id); });
}

template <typename Item>
void AppendAll(const std::vector<Item>& items, std::vector<Item>& to) {
  to.insert(to.end(), items.begin(), items.end());
}

// An input fails as a whole. One that names other things than the last, or asks for a deed, may be
// at fault where that is not, and would take it along.
bool FailTogether(const CreatureInput& a, const CreatureInput& b) {
  const auto asks_for_a_deed = [](const CreatureInput& input) {
    return input.base || !input.actions.empty() || !input.steps.empty() ||
           !input.handovers.empty() || !input.blows.empty() || input.posture || input.clings ||
           input.leap || input.mouth_at;
  };
  return !asks_for_a_deed(a) && !asks_for_a_deed(b) &&
         std::ranges::equal(a.channels, b.channels, {}, &ChannelInput::name, &ChannelInput::name) &&
         std::ranges::equal(a.controls, b.controls, {}, &ControlInput::name, &ControlInput::name);
}

}  // namespace

// A tick removes platforms after it has moved them, and before it spawns anyone on them.
bool UnsentTick::CanAbsorb(const UnsentTick& later) const {
  const TickInputs& next = later.inputs_;
  if (inputs_.dt_s + next.dt_s > kMaxTickS || !next.removed_platforms.empty()) return false;
  if (inputs_.removed_platforms.empty()) return true;
  const auto moved = IdsOf(next.platforms);
  return std::ranges::none_of(inputs_.removed_platforms,
                              [&](PlatformId id) { return moved.contains(id); });
}

bool UnsentTick::HasRoomFor(const UnsentTick& later, const TickLimits& limits) {
  const TickInputs& next = later.inputs_;
  IndexCreatures();
  size_t creatures = inputs_.creatures.size() + next.creatures.size();
  const size_t later_bytes = MostWireBytes(next);
  size_t bytes = MostWireBytes(inputs_) + later_bytes;
  for (const CreatureInput& input : next.creatures) {
    const auto last = last_input_.find(input.id);
    if (last == last_input_.end()) continue;
    const CreatureInput& earlier = inputs_.creatures[last->second];
    const bool keeps_order = input.channels.empty() || earlier.controls.empty();
    if (!keeps_order || !MayMerge(earlier, input)) continue;
    --creatures;
    bytes -= std::min(MostWireBytes(earlier), MostWireBytes(input));
  }
  const size_t stimuli = CountMerged(inputs_.stimuli, next.stimuli);
  // A tick that is no larger than the later one alone is as legal as that.
  return bytes <= std::max(limits.bytes, later_bytes + MostWireBytes(TickInputs())) &&
         creatures <= kMaxCreatures &&
         inputs_.spawns.size() + next.spawns.size() <= kMaxCreatures &&
         inputs_.despawns.size() + next.despawns.size() <= kMaxCreatures &&
         inputs_.samples.size() + next.samples.size() <= limits.samples &&
         (stimuli <= limits.stimuli || stimuli > kCrowdedStimuli) &&
         CountMerged(inputs_.platforms, next.platforms) <= kMaxPlatforms &&
         inputs_.removed_platforms.size() + next.removed_platforms.size() <= kMaxPlatforms;
}

void UnsentTick::Absorb(UnsentTick&& later) {
  TickInputs& next = later.inputs_;
  inputs_.dt_s = std::min(inputs_.dt_s + next.dt_s, kMaxTickS);
  inputs_.max_probes = next.max_probes;
  AbsorbPlatforms(next);
  AbsorbDespawns(std::move(next.despawns));
  AppendAll(next.spawns, inputs_.spawns);
  IndexCreatures();
  for (CreatureInput& input : next.creatures) AbsorbCreature(std::move(input));
  AbsorbSamples(next.samples);
  AbsorbStimuli(next);

  std::erase_if(wanted_states_,
                [&](CreatureId id) { return std::ranges::count(later.wanted_states_, id) > 0; });
  wanted_states_.insert(wanted_states_.begin(), later.wanted_states_.begin(),
                        later.wanted_states_.end());
  if (wanted_states_.size() > kMaxWantedStates) wanted_states_.resize(kMaxWantedStates);
}

void UnsentTick::IndexCreatures() {
  if (!last_input_.empty()) return;
  for (size_t i = 0; const CreatureInput& input : inputs_.creatures) last_input_[input.id] = i++;
}

bool UnsentTick::MayMerge(const CreatureInput& earlier, const CreatureInput& later) const {
  const bool crowded = inputs_.creatures.size() > kMaxCreatures / 2;
  return crowded || FailTogether(earlier, later);
}

void UnsentTick::AbsorbPlatforms(const TickInputs& later) {
  const auto moved = IdsOf(later.platforms);
  std::erase_if(inputs_.platforms, [&](const Platform& old) { return moved.contains(old.id); });
  std::erase_if(inputs_.removed_platforms, [&](PlatformId id) { return moved.contains(id); });
  AppendAll(later.platforms, inputs_.platforms);
  AppendAll(later.removed_platforms, inputs_.removed_platforms);
}

// A tick applies its despawns before its spawns, so a creature that came and went never appears.
void UnsentTick::AbsorbDespawns(std::vector<CreatureId> despawns) {
  if (despawns.empty()) return;
  const absl::flat_hash_set<CreatureId> gone(despawns.begin(), despawns.end());
  const auto unborn = IdsOf(inputs_.spawns);
  std::erase_if(despawns, [&](CreatureId id) { return unborn.contains(id); });
  AppendAll(despawns, inputs_.despawns);
  std::erase_if(inputs_.spawns, [&](const Spawn& spawn) { return gone.contains(spawn.id); });
  std::erase_if(inputs_.creatures,
                [&](const CreatureInput& input) { return gone.contains(input.id); });
  std::erase_if(inputs_.samples,
                [&](const Sample& sample) { return gone.contains(sample.creature); });
  last_input_.clear();
}

void UnsentTick::AbsorbCreature(CreatureInput&& later) {
  const auto [last, is_first] = last_input_.try_emplace(later.id);
  if (!is_first) {
    CreatureInput& earlier = inputs_.creatures[last->second];
    if (MayMerge(earlier, later) && MergeInput(later, earlier)) return;
  }
  last->second = inputs_.creatures.size();
  inputs_.creatures.push_back(std::move(later));
}

void UnsentTick::AbsorbSamples(const std::vector<Sample>& later) {
  std::vector<Sample>& samples = inputs_.samples;
  if (std::ssize(samples) > kMostEarlierSamples) {
    samples.erase(samples.begin(), samples.end() - kMostEarlierSamples / 2);
  }
  AppendAll(later, samples);
}

// A lifetime counts from the end of the tick. One that has run out must still replace an older one.
void UnsentTick::AbsorbStimuli(const TickInputs& later) {
  const auto replaced = IdsOf(later.stimuli);
  std::erase_if(inputs_.stimuli, [&](const Stimulus& old) { return replaced.contains(old.id); });
  for (Stimulus& old : inputs_.stimuli) {
    const float left_s = old.lifetime_s.value_or(0) - static_cast<float>(later.dt_s);
    old.hidden |= left_s < 0;
    old.lifetime_s = std::max(left_s, 0.0f);
  }
  if (inputs_.stimuli.size() + later.stimuli.size() > kCrowdedStimuli) {
    std::erase_if(inputs_.stimuli, [](const Stimulus& old) { return old.lifetime_s == 0; });
  }
  AppendAll(later.stimuli, inputs_.stimuli);
}

}  // namespace footfall
