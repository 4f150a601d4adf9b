#include "core/world/apply.h"

#include "absl/strings/str_cat.h"
#include "core/field_errors.h"
#include "core/status_macros.h"
#include "core/world/checks.h"

namespace footfall {
namespace {

absl::Status NoCreature(absl::string_view field, CreatureId id) {
  return absl::NotFoundError(absl::StrCat(field, ": no creature ", id));
}

void MovePlatforms(const TickInputs& inputs, WorldState& world) {
  const auto ride = [&](std::span<const PlatformMove> moves) {
    if (moves.empty()) return;
    for (const RosterSeat& seat : world.roster.by_id()) {
      Creature& creature = seat.creature();
      if (creature.orders.mode == BodyMode::kSteered) {
        creature.physics.Ride(moves, creature.walker.travel);
      }
      Ride(moves, creature.walker);
      for (ClipFoot& foot : creature.grounding.feet) {
        Ride(moves, foot.hold);
        Ride(moves, foot.survey);
      }
      for (Touch& touch : creature.touches) {
        Ride(moves, touch.wall);
        Ride(moves, touch.contact);
      }
      const Place& place = creature.walker.travel.place;
      if (!world.platforms.Knows(creature.root.platform)) {
        creature.root = {place.position_m, place.yaw_rad};
      }
    }
  };
  ride(world.platforms.Update(inputs.platforms));
  ride(world.platforms.Remove(inputs.removed_platforms));
}

absl::Status Apply(const Spawn& spawn, WorldState& world) {
  FOOTFALL_RETURN_IF_ERROR(CheckSpawn(spawn, world));
  Creature& creature = world.roster.Add(spawn.id, spawn.rig, spawn.scale);
  creature.orders.mode = spawn.mode;
  creature.prober.spawn_serial = ++world.spawns;
  creature.Appear(spawn.root, world.platforms);
  return absl::OkStatus();
}

absl::Status Apply(const CreatureInput& input, double dt_s, WorldState& world) {
  Creature* creature = world.roster.Find(input.id);
  if (creature == nullptr) return NoCreature("id", input.id);
  FOOTFALL_RETURN_IF_ERROR(CheckInput(input, *creature, world.platforms));
  creature->Obey(input, dt_s, world.platforms);
  return absl::OkStatus();
}

// A probe's id has room for only the low bits.
uint32_t SpawnInProbesOf(const Creature& creature) {
  return creature.prober.spawn_serial & Prober::SpawnOf(UINT64_MAX);
}

absl::Status Apply(const Sample& sample, WorldState& world) {
  Creature* creature = world.roster.Find(sample.creature);
  // An answer may well come after the creature that asked has gone, and another has its id.
  const uint32_t asker = Prober::SpawnOf(sample.probe);
  const bool asker_has_gone = asker != 0 && asker <= world.spawns &&
                              (creature == nullptr || asker != SpawnInProbesOf(*creature));
  if (asker_has_gone) return absl::OkStatus();
  if (creature == nullptr) return NoCreature("creature", sample.creature);
  FOOTFALL_RETURN_IF_ERROR(CheckSample(sample, world.platforms));
  creature->Hear(sample, world.platforms);
  return absl::OkStatus();
}

}  // namespace

void ApplyInputs(const TickInputs& inputs, WorldState& world, std::vector<Failure>& failures) {
  const auto note = [&](CreatureId id, absl::string_view list, size_t i,
                        const absl::Status& status) {
    if (!status.ok()) failures.push_back({id, InItem(list, i, status)});
  };
  MovePlatforms(inputs, world);
  for (size_t i = 0; i < inputs.despawns.size(); ++i) {
    const CreatureId id = inputs.despawns[i];
    if (world.roster.Remove(id)) continue;
    failures.push_back({id, NoCreature(absl::StrCat("despawns[", i, "]"), id)});
  }
  for (size_t i = 0; i < inputs.spawns.size(); ++i) {
    note(inputs.spawns[i].id, "spawns", i, Apply(inputs.spawns[i], world));
  }
  world.roster.Settle();
  for (size_t i = 0; i < inputs.creatures.size(); ++i) {
    note(inputs.creatures[i].id, "creatures", i, Apply(inputs.creatures[i], inputs.dt_s, world));
  }
  for (size_t i = 0; i < inputs.samples.size(); ++i) {
    note(inputs.samples[i].creature, "samples", i, Apply(inputs.samples[i], world));
  }
  world.stimuli.Update(inputs.stimuli, world.time_s);
}

}  // namespace footfall
