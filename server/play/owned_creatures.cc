#include "server/play/owned_creatures.h"

#include <algorithm>
#include <utility>

#include "absl/strings/strip.h"
#include "core/convention/convert.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

// With any of these, a player could put a creature where it cannot walk.
absl::Status CheckSteersOnly(const v1::CreatureInput& input) {
  const char* field = input.has_root()           ? "root"
                      : input.has_velocity_mps() ? "velocity_mps"
                      : input.has_airborne()     ? "airborne"
                      : input.teleport()         ? "teleport"
                      : input.has_impulse()      ? "impulse"
                      : input.blows_size() > 0   ? "blows"
                                                 : nullptr;
  if (field == nullptr) return absl::OkStatus();
  return absl::PermissionDeniedError(
      absl::StrCat(field, ": a player moves a creature only by its intent"));
}

}  // namespace

absl::Status OwnedCreatures::Spawn(PlayerId player, int index, const v1::Spawn& spawn,
                                   Convention convention, FindRig find_rig) {
  if (spawn.mode() != v1::BODY_MODE_UNSPECIFIED && spawn.mode() != v1::BODY_MODE_STEERED) {
    return FieldError("mode", "a player's creatures are steered");
  }
  if (creatures_.contains(spawn.id())) {
    return absl::AlreadyExistsError(
        absl::StrCat("id: there is a creature ", spawn.id(), "; zero lets the world choose"));
  }
  if (counts_[player] >= kMaxCreaturesPerPlayer || creatures_.size() >= kMaxCreatures) {
    return absl::ResourceExhaustedError(
        absl::StrCat("id: a player may own ", kMaxCreaturesPerPlayer,
                     " creatures, and a world hold ", kMaxCreatures));
  }
  FOOTFALL_ASSIGN_OR_RETURN(const footfall::Spawn read, FromProto(spawn, find_rig));
  CreatureId id = spawn.id();
  while (id == 0 || creatures_.contains(id)) id = ++last_chosen_id_;
  Creature& creature = creatures_[id] = {.owner = player,
                                         .order = ++spawn_count_,
                                         .rig = read.rig,
                                         .scale = read.scale,
                                         .spawn = ToCore(convention, read),
                                         .spawn_index = index};
  creature.spawn->id = id;
  creature.spawn->mode = BodyMode::kSteered;
  ++counts_[player];
  return absl::OkStatus();
}

absl::Status OwnedCreatures::Steer(PlayerId player, int index, const v1::CreatureInput& input,
                                   Convention convention, FindClip find_clip) {
  FOOTFALL_RETURN_IF_ERROR(CheckOwner(player, input.id()));
  FOOTFALL_RETURN_IF_ERROR(CheckSteersOnly(input));
  Creature& creature = creatures_.at(input.id());
  creature.input_index = index;
  if (!creature.input) creature.input.emplace();
  return creature.input->Add(input, convention, *creature.rig, find_clip);
}

absl::Status OwnedCreatures::Shove(const v1::Shove& shove, Convention convention, double time_s) {
  const auto found = creatures_.find(shove.creature());
  if (found == creatures_.end()) {
    return absl::NotFoundError(absl::StrCat("creature: no creature ", shove.creature()));
  }
  Creature& creature = found->second;
  FOOTFALL_ASSIGN_OR_RETURN(
      const Impulse impulse,
      creature.shoves.Spend(shove, convention, *creature.rig, creature.scale, time_s));
  if (!creature.input) creature.input.emplace();
  return creature.input->AddImpulse(impulse, *creature.rig);
}

absl::Status OwnedCreatures::Despawn(PlayerId player, CreatureId id) {
  FOOTFALL_RETURN_IF_ERROR(CheckOwner(player, id));
  if (!creatures_.at(id).spawn) despawns_.push_back(id);
  Remove(id);
  return absl::OkStatus();
}

void OwnedCreatures::DespawnAll(PlayerId player) {
  for (CreatureId id : OwnedBy(player)) Despawn(player, id).IgnoreError();
  counts_.erase(player);
}

void OwnedCreatures::Adopt(PlayerId owner, CreatureId id, std::shared_ptr<const Rig> rig,
                           float scale, double time_s) {
  ++counts_[owner];
  creatures_[id] = {.owner = owner,
                    .order = ++spawn_count_,
                    .rig = std::move(rig),
                    .scale = scale,
                    .intent_since_s = time_s};
}

std::vector<CreatureId> OwnedCreatures::OwnedBy(PlayerId player) const {
  std::vector<CreatureId> ids;
  for (const auto& [id, creature] : creatures_) {
    if (creature.owner == player) ids.push_back(id);
  }
  return ids;
}

std::map<PlayerId, std::vector<CreatureId>> OwnedCreatures::SpawnedByOwner() const {
  std::map<PlayerId, std::vector<CreatureId>> ids;
  for (const auto& [id, creature] : creatures_) {
    if (!creature.spawn) ids[creature.owner].push_back(id);
  }
  return ids;
}

void OwnedCreatures::Fill(double time_s, TickInputs& tick) {
  tick.despawns = std::exchange(despawns_, {});
  sent_spawns_.clear();
  sent_inputs_.clear();
  int spare_inputs = kMaxCreatures - static_cast<int>(creatures_.size());
  for (auto& [id, creature] : creatures_) {
    if (creature.spawn) {
      tick.spawns.push_back(*std::exchange(creature.spawn, std::nullopt));
      sent_spawns_.push_back({id, creature.order, creature.spawn_index});
    }
    std::optional<double> since_s = creature.intent_since_s;
    if (creature.input && creature.input->has_intent()) {
      since_s = time_s;
    } else if (since_s && time_s - *since_s > kIntentLifeS - kMinTickS) {
      if (!creature.input) creature.input.emplace();
      creature.input->Stop();
      since_s.reset();
    }
    if (creature.input) {
      std::exchange(creature.input, std::nullopt)->MoveTo(tick, id, spare_inputs);
      sent_inputs_.push_back({id, creature.order, creature.input_index, since_s});
    }
  }
}

std::vector<OwnedCreatures::Outcome> OwnedCreatures::Settle(const TickOutputs& outputs) {
  std::vector<Outcome> outcomes;
  // The world counted the item within the whole tick, but its player knows it within a command.
  const auto blame = [&](const Failure& failure, absl::string_view list, std::vector<Sent>& items) {
    absl::string_view message = failure.status.message();
    if (!absl::ConsumePrefix(&message, list)) return;
    const auto sent = std::ranges::lower_bound(items, failure.creature, {}, &Sent::id);
    if (sent == items.end() || sent->id != failure.creature || Find(*sent) == nullptr) return;
    sent->refused = true;
    message.remove_prefix(message.find(']') + 1);
    outcomes.push_back({Find(*sent)->owner,
                        sent->id,
                        {failure.status.code(), absl::StrCat(list, sent->index, "]", message)}});
  };
  for (const Failure& failure : outputs.failures) {
    blame(failure, "spawns[", sent_spawns_);
    blame(failure, "creatures[", sent_inputs_);
  }

  for (const Sent& sent : sent_inputs_) {
    Creature* creature = Find(sent);
    if (creature != nullptr && !sent.refused) creature->intent_since_s = sent.intent_since_s;
  }
  std::ranges::sort(sent_spawns_, {}, &Sent::order);
  for (const Sent& sent : sent_spawns_) {
    if (Find(sent) == nullptr) continue;
    if (sent.refused) {
      Remove(sent.id);
    } else {
      outcomes.push_back({Find(sent)->owner, sent.id});
    }
  }
  return outcomes;
}

absl::Status OwnedCreatures::CheckOwner(PlayerId player, CreatureId id) const {
  const auto found = creatures_.find(id);
  if (found == creatures_.end()) return absl::NotFoundError(absl::StrCat("id: no creature ", id));
  if (found->second.owner == player) return absl::OkStatus();
  return absl::PermissionDeniedError(absl::StrCat("id: creature ", id, " is another player's"));
}

// Null if it has been despawned since.
OwnedCreatures::Creature* OwnedCreatures::Find(const Sent& sent) {
  const auto found = creatures_.find(sent.id);
  return found != creatures_.end() && found->second.order == sent.order ? &found->second : nullptr;
}

void OwnedCreatures::Remove(CreatureId id) { --counts_[creatures_.extract(id).mapped().owner]; }

}  // namespace footfall
