#include "core/capi/waiting_inputs.h"

#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/simulation/checks/check_ahead.h"
#include "core/simulation/merge_inputs.h"
#include "core/status_macros.h"

namespace footfall::capi {
namespace {

absl::Status CheckRoomIn(absl::string_view list, size_t waiting, size_t most) {
  if (waiting < most) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat(list, ": ", most, " are waiting for a step, which is the limit"));
}

template <typename Item>
absl::Status Enqueue(absl::string_view list, Item item, size_t most, std::vector<Item>& waiting) {
  FOOTFALL_RETURN_IF_ERROR(CheckRoomIn(list, waiting.size(), most));
  waiting.push_back(std::move(item));
  return absl::OkStatus();
}

}  // namespace

CreatureInput* WaitingInputs::FindMotion(CreatureId id) {
  std::vector<CreatureInput>& motions = tick_.creatures;
  if (id > highest_id_ || motions.empty()) return nullptr;
  size_t index = motions.size() - 1;
  if (motions[index].id != id) {
    for (; indexed_motions_ < motions.size(); ++indexed_motions_) {
      motion_index_[motions[indexed_motions_].id] = indexed_motions_;
    }
    const auto found = motion_index_.find(id);
    if (found == motion_index_.end()) return nullptr;
    index = found->second;
  }
  const auto left = departures_.empty() ? departures_.end() : departures_.find(id);
  return left != departures_.end() && index < left->second.motions ? nullptr : &motions[index];
}

CreatureInput& WaitingInputs::MotionOf(CreatureId id) {
  if (CreatureInput* const motion = FindMotion(id)) return *motion;
  highest_id_ = std::max(highest_id_, id);
  CreatureInput& motion = tick_.creatures.emplace_back();
  motion.id = id;
  return motion;
}

absl::Status WaitingInputs::AddMotion(CreatureInput part) {
  FOOTFALL_RETURN_IF_ERROR(CheckRoomIn("creatures", tick_.creatures.size(), kMaxWaitingInputs));
  CreatureInput& motion = MotionOf(part.id);
  if (!part.handovers.empty()) {
    FOOTFALL_RETURN_IF_ERROR(CheckRoomIn("handovers", motion.handovers.size(), kMaxHandovers));
  }
  if (!part.velocity_mps) part.velocity_mps = motion.velocity_mps;
  MergeHeldInputs(part, motion);
  return absl::OkStatus();
}

absl::Status WaitingInputs::AddSetting(CreatureInput part) {
  return Enqueue("creatures", std::move(part), kMaxWaitingInputs, settings_);
}

absl::Status WaitingInputs::Add(const Spawn& spawn) {
  return Enqueue("spawns", spawn, kMaxCreatures, tick_.spawns);
}

// A bad platform or stimulus would fail the whole step, so each is checked as it comes.
absl::Status WaitingInputs::Add(const Platform& platform) {
  FOOTFALL_RETURN_IF_ERROR(CheckPlatform(platform));
  FOOTFALL_RETURN_IF_ERROR(Enqueue("platforms", platform, kMaxPlatforms, tick_.platforms));
  std::erase(tick_.removed_platforms, platform.id);
  return absl::OkStatus();
}

absl::Status WaitingInputs::Add(const Stimulus& stimulus) {
  FOOTFALL_RETURN_IF_ERROR(CheckStimulus(stimulus));
  return Enqueue("stimuli", stimulus, kMaxStimuli, tick_.stimuli);
}

absl::Status WaitingInputs::Add(const Sample& sample) {
  return Enqueue("samples", sample, kMaxWaitingInputs, tick_.samples);
}

absl::Status WaitingInputs::RemovePlatform(PlatformId id) {
  return Enqueue("platforms", id, kMaxPlatforms, tick_.removed_platforms);
}

absl::Status WaitingInputs::Despawn(CreatureId id) {
  FOOTFALL_RETURN_IF_ERROR(CheckRoomIn("despawns", tick_.despawns.size(), kMaxCreatures));
  const Departure now = {tick_.spawns.size(), tick_.creatures.size(), settings_.size()};
  if (departures_.insert_or_assign(id, now).second) tick_.despawns.push_back(id);
  return absl::OkStatus();
}

void WaitingInputs::SettleDepartures(absl::FunctionRef<bool(CreatureId)> world_has) {
  const auto take_back = [this](auto& items, size_t Departure::*length) {
    std::set<CreatureId> ids;
    std::remove_reference_t<decltype(items)> kept;
    for (size_t i = 0; i < items.size(); ++i) {
      const auto left = departures_.find(items[i].id);
      if (left != departures_.end() && i < left->second.*length) {
        ids.insert(items[i].id);
      } else {
        kept.push_back(std::move(items[i]));
      }
    }
    items = std::move(kept);
    return ids;
  };
  take_back(tick_.creatures, &Departure::motions);
  take_back(settings_, &Departure::settings);
  const std::set<CreatureId> unborn = take_back(tick_.spawns, &Departure::spawns);
  std::erase_if(tick_.despawns,
                [&](CreatureId id) { return unborn.contains(id) && !world_has(id); });
  departures_.clear();
  motion_index_.clear();
  indexed_motions_ = 0;
}

absl::Status WaitingInputs::Submit(absl::FunctionRef<bool(CreatureId)> world_has,
                                   absl::FunctionRef<absl::Status(TickInputs&)> step) {
  if (!departures_.empty()) SettleDepartures(world_has);
  // Each input replaces the given velocity, so each must have it.
  for (CreatureInput& setting : settings_) {
    if (const CreatureInput* motion = FindMotion(setting.id))
      setting.velocity_mps = motion->velocity_mps;
  }
  const size_t motions = tick_.creatures.size();
  const size_t samples = tick_.samples.size();
  tick_.creatures.insert(tick_.creatures.end(), settings_.begin(), settings_.end());
  absl::Status status = step(tick_);
  tick_.creatures.resize(motions);
  tick_.samples.resize(samples);
  if (status.ok()) Clear();
  return status;
}

void WaitingInputs::Clear() {
  const auto clear = [](auto&... lists) { (lists.clear(), ...); };
  clear(tick_.platforms, tick_.removed_platforms, tick_.despawns, tick_.spawns, tick_.creatures,
        tick_.samples, tick_.stimuli, settings_);
  // Clearing a table that is empty would still wipe its buckets.
  if (!departures_.empty()) departures_.clear();
  if (!motion_index_.empty()) motion_index_.clear();
  indexed_motions_ = highest_id_ = 0;
}

}  // namespace footfall::capi
