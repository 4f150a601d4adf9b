// The inputs that change what is in a world.
#include "absl/strings/str_cat.h"
#include "core/field_errors.h"
#include "core/rig/anatomy.h"
#include "core/simulation/checks/checks.h"
#include "core/simulation/tick/tick.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

Root RootInWorld(const Creature& creature) {
  const Place place = creature.walker.travel.root();
  if (!creature.climber) return {place.position_m, place.yaw_rad};
  const Anchor& anchor = creature.climber->root();
  if (creature.climber->upright()) {
    return {anchor.ToWorld(place.position_m), WrapAngle(place.yaw_rad + TwistOf(anchor.turn))};
  }
  return {anchor.ToWorld(place.position_m), place.yaw_rad, kNoPlatform, anchor.turn};
}

void MovePlatforms(const TickInputs& inputs, WorldState& world) {
  const auto ride = [&](std::span<const PlatformMove> moves) {
    if (moves.empty()) return;
    for (const CreatureSlot& slot : world.store.by_id()) {
      Creature& creature = slot.creature();
      creature.Ride(moves);
      if (!world.platforms.Knows(creature.root.platform)) creature.root = RootInWorld(creature);
    }
  };
  ride(world.platforms.Update(inputs.platforms));
  ride(world.platforms.Remove(inputs.removed_platforms));
}

absl::Status ApplySpawn(Spawn spawn, WorldState& world) {
  spawn.rig = SimulatedRig(spawn.rig);
  FOOTFALL_RETURN_IF_ERROR(CheckSpawn(spawn, world));
  Creature& creature = world.store.Add(spawn.id, spawn.rig, spawn.scale);
  creature.held_inputs.mode = spawn.mode;
  creature.prober.spawn_serial = ++world.spawns;
  creature.Appear(spawn.root, world.platforms);
  return absl::OkStatus();
}

}  // namespace

void ApplyWorldInputs(const TickContext& tick) {
  tick.watch.Enter(TickStage::kInputs);
  const TickInputs& inputs = tick.inputs;
  WorldState& world = tick.world;
  std::vector<Failure>& failures = tick.outputs.failures;
  failures.clear();
  ++world.tick;
  world.time_s += inputs.dt_s;
  MovePlatforms(inputs, world);
  for (size_t i = 0; i < inputs.despawns.size(); ++i) {
    const CreatureId id = inputs.despawns[i];
    if (world.store.Remove(id)) continue;
    failures.push_back({id, NoCreature(absl::StrCat("despawns[", i, "]"), id)});
  }
  for (size_t i = 0; i < inputs.spawns.size(); ++i) {
    const absl::Status status = ApplySpawn(inputs.spawns[i], world);
    if (!status.ok()) failures.push_back({inputs.spawns[i].id, InItem("spawns", i, status)});
  }
  world.store.Settle();
  world.stimuli.Update(inputs.stimuli, world.time_s);
}

}  // namespace footfall
